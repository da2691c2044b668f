package io.fetchcache.engine.threads.internal.render;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import java.util.OptionalLong;

/**
 * Why a document is partial: a request failed after its first part was read.
 *
 * @param missing about how many were lost by that; 0 if unknown
 * @param what the plural name of what is missing
 */
public record Shortfall(FetchException cause, int missing, String what) {

    public Shortfall(FetchException cause, int missing) {
        this(cause, missing, "replies");
    }

    /** The {@code note} field of JSON and TOON. */
    public String note() {
        return (missing == 0 ? "Some" : missing + " more") + " " + what + " could not be loaded (" + cause.reason()
                + ")";
    }

    /** A sentence on how to get the rest. */
    public String advice() {
        OptionalLong wait = cause.retryAfterSeconds();
        return "Fetch it again " + (wait.isPresent() ? "after " + wait.getAsLong() + "s" : "later") + " for the rest.";
    }

    /** Marks {@code document} as partial, which keeps it out of the cache. */
    public Document mark(Document document) {
        return document.with(Metadata.PARTIAL, "true")
                .with("partial_reason", cause.reason().toString())
                .with("missing_replies", Integer.toString(missing))
                .with(Metadata.NOTICE, "This thread is partial: " + note() + ". " + advice());
    }
}
