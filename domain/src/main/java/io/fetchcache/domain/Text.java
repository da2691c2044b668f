package io.fetchcache.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    /**
     * The code points in one array. Java 17's default collector never moves an array of 512 KiB or more, so a cache full
     * of those would leave a small heap with no room in one piece for converting a large page.
     */
    private static final int BLOCK_LENGTH = 256 * CHECKPOINT_STRIDE;

    private static final int OBJECT_OVERHEAD_BYTES = 128;

    private final @Nullable Text whole;
    private final byte[][] blocks;
    /** Where every {@value #CHECKPOINT_STRIDE}th code point is in its block, so a late window costs what the first does. */
    private final int[] checkpoints;

    private final int firstCodePoint;
    private final int length;
    /** The parts of the blocks that hold this text. They are only ever copied, so their positions stay at the start. */
    private final ByteBuffer[] parts;

    private final int size;

    // Weak, so that a cached text never holds a second copy that its footprint does not count.
    private volatile @Nullable WeakReference<String> decoded;
    private volatile @Nullable WeakReference<byte[]> unescaped;

    private Text(@Nullable Text whole, byte[][] blocks, int[] checkpoints, int firstCodePoint, int length) {
        this.whole = whole;
        this.blocks = blocks;
        this.checkpoints = checkpoints;
        this.firstCodePoint = firstCodePoint;
        this.length = length;
        int end = firstCodePoint + length;
        int firstBlock = firstCodePoint / BLOCK_LENGTH;
        parts = new ByteBuffer[end / BLOCK_LENGTH - firstBlock + 1];
        int bytes = 0;
        for (int i = 0; i < parts.length; i++) {
            byte[] block = blocks[firstBlock + i];
            int from = i == 0 ? offsetInBlock(firstCodePoint) : 0;
            int to = i == parts.length - 1 ? offsetInBlock(end) : block.length;
            parts[i] = ByteBuffer.wrap(block).slice(from, to - from);
            bytes += to - from;
        }
        size = bytes;
    }

    /** Encodes {@code text}. An unpaired surrogate becomes {@code ?}, since UTF-8 cannot carry one. */
    public static Text of(String text) {
        int length = text.codePointCount(0, text.length());
        byte[][] blocks = new byte[length / BLOCK_LENGTH + 1][];
        for (int i = 0, from = 0; i < blocks.length; i++) {
            int to = i == blocks.length - 1 ? text.length() : text.offsetByCodePoints(from, BLOCK_LENGTH);
            blocks[i] = JsonStrings.escape(text.substring(from, to));
            from = to;
        }
        int[] checkpoints = new int[length / CHECKPOINT_STRIDE + 1];
        for (int i = 1; i < checkpoints.length; i++) {
            int codePoint = i * CHECKPOINT_STRIDE;
            if (codePoint % BLOCK_LENGTH != 0) {
                checkpoints[i] =
                        JsonStrings.skip(blocks[codePoint / BLOCK_LENGTH], checkpoints[i - 1], CHECKPOINT_STRIDE);
            }
        }
        return new Text(null, blocks, checkpoints, 0, length);
    }

    /** {@code text} in the encoding of {@link #json()}, for writing it beside a text. */
    public static byte[] escape(String text) {
        return JsonStrings.escape(text);
    }

    /** What {@link #size()} would be for {@code text}, without encoding it. It is up to six bytes a character. */
    public static long sizeOf(String text) {
        return JsonStrings.escapedSize(text);
    }

    /** The number of code points. */
    public int length() {
        return length;
    }

    /** A view of the code points from {@code start} up to {@code end}. Nothing is copied. */
    public Text slice(int start, int end) {
        Objects.checkFromToIndex(start, end, length);
        return end - start == length
                ? this
                : new Text(whole(), blocks, checkpoints, firstCodePoint + start, end - start);
    }

    /** Read-only views that together are the text as the inside of a JSON string, without the quotes. */
    public List<ByteBuffer> json() {
        List<ByteBuffer> views = new ArrayList<>(parts.length);
        for (ByteBuffer part : parts) {
            views.add(part.asReadOnlyBuffer());
        }
        return views;
    }

    /** A read-only view of the text as plain UTF-8. Callers who hold one at the same time share a single copy. */
    public ByteBuffer utf8() {
        WeakReference<byte[]> known = unescaped;
        byte[] utf8 = known == null ? null : known.get();
        if (utf8 == null) {
            utf8 = unescape();
            unescaped = new WeakReference<>(utf8);
        }
        return ByteBuffer.wrap(utf8).asReadOnlyBuffer();
    }

    /** The text that this one is a slice of, all of which stays in memory for as long as the slice does; else itself. */
    public Text whole() {
        return whole == null ? this : whole;
    }

    private byte[] unescape() {
        byte[] utf8 = new byte[size];
        int filled = 0;
        for (ByteBuffer part : parts) {
            filled = JsonStrings.unescape(
                    part.array(), part.arrayOffset(), part.arrayOffset() + part.limit(), utf8, filled);
        }
        return filled == size ? utf8 : Arrays.copyOf(utf8, filled);
    }

    /** The size of {@link #json()} in bytes. */
    public int size() {
        return size;
    }

    /** The heap bytes that keeping this text keeps alive. */
    public long footprint() {
        return OBJECT_OVERHEAD_BYTES * (1L + blocks.length) + whole().size + (long) Integer.BYTES * checkpoints.length;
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
        return Sha256.hex(json()).substring(0, 16);
    }

    private int offsetInBlock(int codePoint) {
        return JsonStrings.skip(
                blocks[codePoint / BLOCK_LENGTH],
                checkpoints[codePoint / CHECKPOINT_STRIDE],
                codePoint % CHECKPOINT_STRIDE);
    }

    @Override
    public String toString() {
        WeakReference<String> known = decoded;
        String text = known == null ? null : known.get();
        if (text == null) {
            text = new String(unescape(), UTF_8);
            decoded = new WeakReference<>(text);
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Text that && size == that.size && utf8().equals(that.utf8()));
    }

    @Override
    public int hashCode() {
        return utf8().hashCode();
    }
}
