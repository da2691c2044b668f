package io.fetchcache.engine.threads.internal.render;

import dev.toonformat.jtoon.JToon;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import java.util.Optional;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Something that was read and can be written in every {@link Format}. JSON and TOON hold the same value. */
public interface Rendition {

    String title();

    Markdown markdown();

    /** Puts the fields of the JSON and TOON value into {@code root}. */
    void fill(ObjectNode root);

    /** Adds this site's metadata. */
    default Document describe(Document document) {
        return document;
    }

    /** Why it is partial, if it is. */
    default Optional<Shortfall> shortfall() {
        return Optional.empty();
    }

    /** The document in the format that {@code options} name. */
    default Document render(EngineOptions options) {
        Format format = options.get(Option.FORMAT).orElse(Format.MARKDOWN);
        String text = switch (format) {
            case MARKDOWN -> markdown().toString();
            case JSON -> value().toString();
            case TOON -> toon();
        };
        Document document = describe(Document.of(text, format)
                .with(Metadata.STATUS_CODE, "200")
                .with("format", format.toString())
                .with(Metadata.TITLE, title()));
        return shortfall().map(partial -> partial.mark(document)).orElse(document);
    }

    private String toon() {
        // The library still writes an empty array as "[0]:". Strings escape their line breaks, so this cannot hit one.
        return JToon.encode(value()).replaceAll("(\\n\\w+)\\[0]:", "$1: []");
    }

    private ObjectNode value() {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        shortfall().ifPresent(partial -> root.put("note", partial.note()));
        fill(root);
        return root;
    }
}
