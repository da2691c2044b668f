package io.fetchcache.domain;

import java.util.Optional;

/**
 * What a URL was turned into. Immutable, so one instance serves every caller.
 *
 * @param text the content
 * @param metadata what callers are told about it
 * @param hints what the origin said about keeping it; callers never see this
 * @param anchors the named places in the text
 */
public record Document(Text text, Metadata metadata, CacheHints hints, Anchors anchors) {

    /** A document with no anchors. */
    public Document(Text text, Metadata metadata, CacheHints hints) {
        this(text, metadata, hints, Anchors.NONE);
    }

    /** A Markdown document with no other metadata. */
    public static Document markdown(String text) {
        return of(text, Format.MARKDOWN);
    }

    /** A document in {@code format} with no other metadata. */
    public static Document of(String text, Format format) {
        return new Document(
                Text.of(text), Metadata.EMPTY.with(Metadata.CONTENT_TYPE, format.toString()), CacheHints.NONE);
    }

    /** A copy with one metadata field set. The text is shared. */
    public Document with(String name, String value) {
        return withMetadata(metadata.with(name, value));
    }

    public Document withMetadata(Metadata replacement) {
        return new Document(text, replacement, hints, anchors);
    }

    public Document withHints(CacheHints replacement) {
        return new Document(text, metadata, replacement, anchors);
    }

    public Document withAnchors(Anchors replacement) {
        return new Document(text, metadata, hints, replacement);
    }

    /** Whether the text is prose, so that a notice may go ahead of it without breaking a parser. */
    public boolean isMarkdown() {
        String type = metadata.get(Metadata.CONTENT_TYPE);
        return type == null || type.equals(Format.MARKDOWN.toString());
    }

    /** Why this document is less than the caller asked for, if it is. */
    public Optional<String> notice() {
        return Optional.ofNullable(metadata.get(Metadata.NOTICE));
    }

    /** What goes ahead of the text for a reader who sees no metadata: the notice on Markdown, and otherwise nothing. */
    public String preamble() {
        return isMarkdown() ? notice().map(notice -> "> " + notice + "\n\n").orElse("") : "";
    }
}
