package io.fetchcache.convert;

import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.Format;
import java.util.Optional;

/**
 * What a {@link Converter} made of a document.
 *
 * @param notice a sentence that tells the reader what is missing from the text, such as a scanned page
 */
public record Conversion(
        String text, Format format, DocumentProperties properties, Anchors anchors, Optional<String> notice) {

    /** Markdown with no properties, anchors or notice. */
    public static Conversion markdown(String text) {
        return new Conversion(text, Format.MARKDOWN, DocumentProperties.NONE, Anchors.NONE, Optional.empty());
    }

    public Conversion withProperties(DocumentProperties replacement) {
        return new Conversion(text, format, replacement, anchors, notice);
    }

    public Conversion withAnchors(Anchors replacement) {
        return new Conversion(text, format, properties, replacement, notice);
    }

    /** A copy whose notice also holds {@code sentence}. */
    public Conversion withNotice(String sentence) {
        String joined = notice.map(earlier -> earlier + " " + sentence).orElse(sentence);
        return new Conversion(text, format, properties, anchors, Optional.of(joined));
    }
}
