package io.fetchcache.engine.threads.github;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import java.nio.charset.CharacterCodingException;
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
        boolean binary = bytes.indexOf(new byte[] {0}) >= 0 || bytes.startsWith(ByteString.encodeUtf8("%PDF-"));
        try {
            String text = UTF_8.newDecoder().decode(bytes.asByteBuffer()).toString();
            return binary ? Optional.empty() : Optional.of(new TextFile(name, text.replaceFirst("^\\uFEFF", "")));
        } catch (CharacterCodingException notUtf8) {
            return Optional.empty();
        }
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
