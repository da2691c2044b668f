package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.FilterFactory;

/** Unpacks a file's streams within the budget. PDFBox alone would unpack one into memory whatever its size. */
final class Streams {
    static final int MAX_UNPACKED_BYTES = 32 << 20;
    private static final int MAX_FILTERS = 8;
    /** Picture codecs are left out: they hold no text, and size their buffers by what the file claims. */
    private static final Pattern TEXT_FILTER =
            Pattern.compile("(Flate|LZW|ASCII85|ASCIIHex|RunLength)Decode|Fl|LZW|A85|AHx|RL|Crypt");

    private final ConversionBudget budget;

    Streams(ConversionBudget budget) {
        this.budget = budget;
    }

    /**
     * The content of {@code streams}, one after the other. Of a damaged stream it is what comes before the fault. The
     * result's length is charged to the budget, and the caller releases it.
     */
    byte[] unpack(List<COSBase> streams) {
        Buffer content = new Buffer();
        for (COSBase object : streams) {
            if (object instanceof COSStream stream) {
                if (content.size() > 0) {
                    content.write('\n');
                }
                unpack(stream, content);
            }
        }
        budget.allocate(content.size(), "unpacked streams");
        return content.take();
    }

    /** Whether PDFBox can unpack {@code stream} with buffers of a bounded size. */
    static boolean hasSafeFilters(COSStream stream) {
        List<COSBase> filters = Cos.items(stream.getFilters());
        for (COSBase item : Cos.items(stream.getDictionaryObject(COSName.DP, COSName.DECODE_PARMS))) {
            COSDictionary predictor = Cos.dictionary(item);
            double rowBits = (double) predictor.getLong(COSName.COLUMNS, 1)
                    * predictor.getLong(COSName.COLORS, 1)
                    * predictor.getLong(COSName.BITS_PER_COMPONENT, 8);
            if (rowBits <= 0 || rowBits > 1 << 20) {
                return false;
            }
        }
        return filters.size() <= MAX_FILTERS
                && filters.stream()
                        .allMatch(
                                filter -> TEXT_FILTER.matcher(Cos.text(filter)).matches());
    }

    private void unpack(COSStream stream, Buffer content) {
        if (!hasSafeFilters(stream)) {
            return;
        }
        List<COSBase> filters = Cos.items(stream.getFilters());
        try (InputStream raw = stream.createRawInputStream()) {
            InputStream packed = raw;
            for (int i = 0; i < filters.size() - 1; i++) {
                Buffer next = new Buffer();
                decode(filters.get(i), packed, next, stream, i);
                packed = new ByteArrayInputStream(next.take());
            }
            if (filters.isEmpty()) {
                packed.transferTo(content);
            } else {
                decode(filters.get(filters.size() - 1), packed, content, stream, filters.size() - 1);
            }
        } catch (IOException damaged) {
            // What was unpacked so far is still worth reading.
        }
    }

    private static void decode(COSBase filter, InputStream in, OutputStream out, COSStream stream, int index)
            throws IOException {
        FilterFactory.INSTANCE.getFilter(Cos.text(filter)).decode(in, out, stream, index);
    }

    /** Charges the budget before it grows. */
    private final class Buffer extends ByteArrayOutputStream {
        private long charged;

        @Override
        public synchronized void write(int b) {
            reserve(1);
            super.write(b);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            reserve(length);
            super.write(bytes, offset, length);
        }

        byte[] take() {
            byte[] bytes = toByteArray();
            budget.release(charged);
            return bytes;
        }

        private void reserve(int length) {
            long needed = (long) count + length;
            if (needed > buf.length) {
                budget.requireAtMost(needed, MAX_UNPACKED_BYTES, "bytes for one unpacked page or font");
                int capacity = (int) Math.min(MAX_UNPACKED_BYTES, Math.max(needed, 2L * buf.length));
                budget.allocate(capacity - charged, "unpacked streams");
                charged = capacity;
                buf = Arrays.copyOf(buf, capacity);
            }
        }
    }
}
