package io.fetchcache.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes JSON around a {@link Text} without copying or escaping it: the result is a list of buffers, in which the
 * text is a view of the document's own bytes. For one thread and one reply.
 */
public final class JsonOutput {
    private final List<ByteBuffer> parts = new ArrayList<>(3);
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream(512);

    /** Adds text that is already JSON, such as punctuation. */
    public JsonOutput raw(String json) {
        pending.writeBytes(json.getBytes(UTF_8));
        return this;
    }

    /** Adds a string, quoted and escaped. */
    public JsonOutput string(String value) {
        pending.write('"');
        pending.writeBytes(JsonStrings.escape(value));
        pending.write('"');
        return this;
    }

    /** Adds one string made of {@code before}, {@code text} and {@code after}. */
    public JsonOutput string(String before, Text text, String after) {
        pending.write('"');
        pending.writeBytes(JsonStrings.escape(before));
        flush();
        parts.add(text.json());
        pending.writeBytes(JsonStrings.escape(after));
        pending.write('"');
        return this;
    }

    /** Adds an object of strings. */
    public JsonOutput object(Map<String, String> members) {
        pending.write('{');
        int start = pending.size();
        members.forEach((name, value) -> {
            if (pending.size() > start) {
                pending.write(',');
            }
            string(name);
            pending.write(':');
            string(value);
        });
        pending.write('}');
        return this;
    }

    /** Adds an object with {@code page_content} and {@code metadata}, with {@code preamble} ahead of the text. */
    public JsonOutput document(String preamble, Document document) {
        return raw("{\"page_content\":")
                .string(preamble, document.text(), "")
                .raw(",\"metadata\":")
                .object(document.metadata())
                .raw("}");
    }

    /** Everything added, in order. */
    public List<ByteBuffer> buffers() {
        flush();
        return parts;
    }

    private void flush() {
        if (pending.size() > 0) {
            parts.add(ByteBuffer.wrap(pending.toByteArray()));
            pending.reset();
        }
    }
}
