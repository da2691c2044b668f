package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okio.ByteString;
import tools.jackson.databind.JsonNode;

/** The text of a file in a repository or a gist. */
record TextFile(String name, String text) {
    private static final Set<String> MARKDOWN_TYPES = Set.of("md", "markdown", "mdx");

    /** Empty unless the file is text in UTF-8. The page engine reads the others, from the raw host. */
    static Optional<TextFile> of(String name, ByteString bytes) {
        if (bytes.indexOf(new byte[] {0}) >= 0 || bytes.startsWith(ByteString.encodeUtf8("%PDF-"))) {
            return Optional.empty();
        }
        String text = bytes.utf8();
        boolean isUtf8 =
                text.indexOf('\uFFFD') < 0 || ByteString.encodeUtf8(text).equals(bytes);
        return isUtf8
                ? Optional.of(new TextFile(name, text.startsWith("\uFEFF") ? text.substring(1) : text))
                : Optional.empty();
    }

    /** The bytes in a reply of the contents API. */
    static ByteString bytesIn(JsonNode reply) {
        return Objects.requireNonNullElse(ByteString.decodeBase64(Json.text(reply, "content")), ByteString.EMPTY);
    }

    /** Adds Markdown as it is and other text as code. {@code anchor} marks the first line. */
    Markdown addTo(Markdown markdown, String anchor) {
        String type = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return MARKDOWN_TYPES.contains(type)
                ? markdown.anchor(anchor).paragraph(text)
                : markdown.code(name.contains(".") && type.matches("\\w{1,12}") ? type : "", text, anchor);
    }
}
