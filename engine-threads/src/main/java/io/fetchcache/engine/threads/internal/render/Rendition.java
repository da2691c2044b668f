package io.fetchcache.engine.threads.internal.render;

import dev.toonformat.jtoon.JToon;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.List;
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

    /** Its lists of comments, if JSON and TOON have no other field than {@code note} to say that some are left out. */
    default List<Selection> selections() {
        return List.of();
    }

    /** Adds the author and the day of writing to the metadata, as pages have them. */
    static Document credit(Document document, String author, long created) {
        return document.with("author", author)
                .with("date", Json.isoTime(created).replaceFirst("T.*", ""));
    }

    /** The document in the format that {@code options} name. */
    default Document render(EngineOptions options) {
        Format format = options.get(Option.FORMAT).orElse(Format.MARKDOWN);
        Document text = switch (format) {
            case MARKDOWN -> markdown().toDocument();
            case JSON -> Document.of(value().toString(), format);
            case TOON -> Document.of(toon(), format);
        };
        Document document = describe(text.with(Metadata.STATUS_CODE, "200")
                .with("format", format.toString())
                .with(Metadata.TITLE, title()));
        return shortfall().map(partial -> partial.mark(document)).orElse(document);
    }

    private String toon() {
        // The library still writes an empty array as "[0]:". Strings escape their line breaks, so this cannot hit one.
        return JToon.encode(value()).replaceAll("(\\n *\\w+)\\[0]:", "$1: []");
    }

    private ObjectNode value() {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        int leftOut = selections().stream()
                .mapToInt(shown -> shown.cut() + shown.unread())
                .sum();
        if (leftOut > 0) {
            root.put("note", leftOut + " more replies are left out by a cap or a limit");
        }
        shortfall().ifPresent(partial -> root.put("note", partial.note()));
        fill(root);
        return root;
    }
}
