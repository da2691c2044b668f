package io.fetchcache.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Text;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON around a {@link Text} without copying or escaping it: the result is a list of buffers, in which the
 * text is a view of the document's own bytes. For one thread and one reply.
 */
public final class JsonOutput {
    private final List<ByteBuffer> parts = new ArrayList<>(3);
    private final List<Text> texts = new ArrayList<>(1);

    // Not a ByteArrayOutputStream, whose lock was most of the cost of writing a hit's JSON.
    private byte[] pending = new byte[512];
    private int size;

    /** Adds text that is already JSON, such as punctuation. */
    public JsonOutput raw(String json) {
        append(json.getBytes(UTF_8));
        return this;
    }

    /** Adds a string, quoted and escaped. */
    public JsonOutput string(String value) {
        append('"');
        append(Text.escape(value));
        append('"');
        return this;
    }

    /** Adds one string made of {@code before}, {@code text} and {@code after}. */
    public JsonOutput string(String before, Text text, String after) {
        append('"');
        append(Text.escape(before));
        flush();
        parts.addAll(text.json());
        texts.add(text.whole());
        append(Text.escape(after));
        append('"');
        return this;
    }

    /** Adds an object whose members are {@linkplain #value values}. */
    public JsonOutput object(Map<?, ?> members) {
        append('{');
        int start = size;
        int partsBefore = parts.size();
        members.forEach((name, value) -> {
            if (size > start || parts.size() > partsBefore) {
                append(',');
            }
            string(String.valueOf(name));
            append(':');
            value(value);
        });
        append('}');
        return this;
    }

    /** Adds a string, a finite number, a boolean, null or a {@link Writable}, or a map or list of these. */
    public JsonOutput value(@Nullable Object value) {
        if (value instanceof String text) {
            return string(text);
        } else if (value instanceof Map<?, ?> members) {
            return object(members);
        } else if (value instanceof List<?> elements) {
            return array(elements);
        } else if (value instanceof Writable writable) {
            writable.writeTo(this);
            return this;
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            return raw(String.valueOf(value));
        }
        throw new IllegalArgumentException(value.getClass().getName() + " is not a JSON value");
    }

    private JsonOutput array(List<?> elements) {
        append('[');
        for (int i = 0; i < elements.size(); i++) {
            if (i > 0) {
                append(',');
            }
            value(elements.get(i));
        }
        append(']');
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

    /** The whole texts that {@link #buffers()} are views of. */
    public List<Text> texts() {
        return texts;
    }

    private void append(char ascii) {
        makeRoom(1);
        pending[size++] = (byte) ascii;
    }

    private void append(byte[] bytes) {
        makeRoom(bytes.length);
        System.arraycopy(bytes, 0, pending, size, bytes.length);
        size += bytes.length;
    }

    private void makeRoom(int bytes) {
        if (bytes > pending.length - size) {
            pending = Arrays.copyOf(pending, Math.max(size + bytes, 2 * pending.length));
        }
    }

    private void flush() {
        if (size > 0) {
            parts.add(ByteBuffer.wrap(Arrays.copyOf(pending, size)));
            size = 0;
        }
    }

    /** A value that writes itself, which lets a {@link Text} sit inside a tree of maps and lists. */
    @FunctionalInterface
    public interface Writable {
        void writeTo(JsonOutput json);
    }
}
