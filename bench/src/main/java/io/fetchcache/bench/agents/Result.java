package io.fetchcache.bench.agents;

import java.util.Map;

/**
 * What a call for one URL gave, on any transport.
 *
 * @param text the document's own text, without a notice or a paging marker
 * @param error the error's code, or empty for a document
 */
public record Result(String text, Map<String, String> metadata, String error, boolean retryable) {
    /** The loader leaves a failed page out, and does not say why. */
    public static final Result LEFT_OUT = failure("left_out", true);

    public static Result document(String text, Map<String, String> metadata) {
        return new Result(text, metadata, "", false);
    }

    public static Result failure(String code, boolean retryable) {
        return new Result("", Map.of(), code, retryable);
    }

    public boolean ok() {
        return error.isEmpty();
    }

    /** A field of the metadata, or the empty string. */
    public String field(String name) {
        return metadata.getOrDefault(name, "");
    }
}
