package io.fetchcache.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A document's text, immutable and safe to share.
 *
 * <p>It is held once, as the UTF-8 inside of a JSON string, because that is what every transport sends: a hit
 * escapes nothing and a window is a view of the same bytes. Lengths and offsets count code points.
 */
public final class Text {
    private static final int CHECKPOINT_STRIDE = 256;
    private static final int OBJECT_OVERHEAD_BYTES = 128;

    private final @Nullable Text whole;
    private final byte[] json;
    /** The byte offset of every {@value #CHECKPOINT_STRIDE}th code point, so a late window costs what the first does. */
    private final int[] checkpoints;

    private final int firstCodePoint;
    private final int length;
    private final int from;
    private final int to;

    // Weak, so that a cached text never holds a second copy that its footprint does not count.
    private volatile @Nullable WeakReference<String> decoded;
    private volatile @Nullable WeakReference<byte[]> unescaped;

    private Text(@Nullable Text whole, byte[] json, int[] checkpoints, int firstCodePoint, int length) {
        this.whole = whole;
        this.json = json;
        this.checkpoints = checkpoints;
        this.firstCodePoint = firstCodePoint;
        this.length = length;
        this.from = byteOffset(firstCodePoint);
        this.to = byteOffset(firstCodePoint + length);
    }

    /** Encodes {@code text}. An unpaired surrogate becomes {@code ?}, since UTF-8 cannot carry one. */
    public static Text of(String text) {
        return indexed(JsonStrings.escape(text), text.codePointCount(0, text.length()));
    }

    /** {@code text} in the encoding of {@link #json()}, for writing it beside a text. */
    public static byte[] escape(String text) {
        return JsonStrings.escape(text);
    }

    /** What {@link #size()} would be for {@code text}, without encoding it. It is up to six bytes a character. */
    public static long sizeOf(String text) {
        return JsonStrings.escapedSize(text);
    }

    private static Text indexed(byte[] json, int length) {
        int[] checkpoints = new int[length / CHECKPOINT_STRIDE + 1];
        for (int i = 1; i < checkpoints.length; i++) {
            checkpoints[i] = JsonStrings.skip(json, checkpoints[i - 1], CHECKPOINT_STRIDE);
        }
        return new Text(null, json, checkpoints, 0, length);
    }

    /** The number of code points. */
    public int length() {
        return length;
    }

    /** A view of the code points from {@code start} up to {@code end}. Nothing is copied. */
    public Text slice(int start, int end) {
        Objects.checkFromToIndex(start, end, length);
        return end - start == length ? this : new Text(whole(), json, checkpoints, firstCodePoint + start, end - start);
    }

    /** A read-only view of the text as the inside of a JSON string, without the quotes. */
    public ByteBuffer json() {
        return ByteBuffer.wrap(json, from, to - from).slice().asReadOnlyBuffer();
    }

    /** A read-only view of the text as plain UTF-8. Callers who hold one at the same time share a single copy. */
    public ByteBuffer utf8() {
        return ByteBuffer.wrap(unescaped()).asReadOnlyBuffer();
    }

    /** The text that this one is a slice of, all of which stays in memory for as long as the slice does; else itself. */
    public Text whole() {
        return whole == null ? this : whole;
    }

    private byte[] unescaped() {
        WeakReference<byte[]> known = unescaped;
        byte[] utf8 = known == null ? null : known.get();
        if (utf8 == null) {
            utf8 = JsonStrings.unescape(json, from, to);
            unescaped = new WeakReference<>(utf8);
        }
        return utf8;
    }

    /** The size of {@link #json()} in bytes. */
    public int size() {
        return to - from;
    }

    /** The heap bytes that keeping this text keeps alive. */
    public long footprint() {
        return OBJECT_OVERHEAD_BYTES + (long) json.length + (long) Integer.BYTES * checkpoints.length;
    }

    /** Whether there is nothing but white space. */
    public boolean isBlank() {
        for (int i = 0; i < length; i += CHECKPOINT_STRIDE) {
            if (!slice(i, Math.min(length, i + CHECKPOINT_STRIDE)).toString().isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** A short hash of the text: the value of {@link Metadata#VERSION}. It reads the whole text each time. */
    public String version() {
        return Sha256.hex(json, from, to).substring(0, 16);
    }

    private int byteOffset(int codePoint) {
        return JsonStrings.skip(json, checkpoints[codePoint / CHECKPOINT_STRIDE], codePoint % CHECKPOINT_STRIDE);
    }

    @Override
    public String toString() {
        WeakReference<String> known = decoded;
        String text = known == null ? null : known.get();
        if (text == null) {
            text = new String(JsonStrings.unescape(json, from, to), UTF_8);
            decoded = new WeakReference<>(text);
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Text that && Arrays.equals(json, from, to, that.json, that.from, that.to));
    }

    @Override
    public int hashCode() {
        return json().hashCode();
    }
}
