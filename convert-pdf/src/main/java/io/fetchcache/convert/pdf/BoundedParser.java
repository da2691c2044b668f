package io.fetchcache.convert.pdf;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.Filter;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.jspecify.annotations.Nullable;

/** Measures each stream as it is met, because PDFBox unpacks one into memory whatever its size. */
final class BoundedParser extends PDFParser {
    private static final int MEBIBYTES_PER_PAGE = 32;

    private long unpacked;

    BoundedParser(byte[] file) throws IOException {
        super(new RandomAccessReadBuffer(file));
    }

    /** Starts the allowance afresh. It also reports an excess that PDFBox, which forgives much, has passed over. */
    void pageEnded() {
        checkAllowance();
        unpacked = 0;
    }

    @Override
    protected COSStream parseCOSStream(COSDictionary dictionary) throws IOException {
        COSStream stream = super.parseCOSStream(dictionary);
        if (securityHandler == null) {
            measure(stream);
        }
        return stream;
    }

    @Override
    protected synchronized @Nullable COSBase parseObjectDynamically(COSObjectKey key, boolean mustBeUncompressed)
            throws IOException {
        PdfText.stopIfInterrupted();
        COSBase object = super.parseObjectDynamically(key, mustBeUncompressed);
        // An encrypted stream can be measured only now that it has been decrypted.
        if (securityHandler != null && object instanceof COSStream stream && !stream.containsKey("Measured")) {
            stream.setBoolean("Measured", true);
            measure(stream);
        }
        return object;
    }

    private void measure(COSStream stream) {
        if (COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE))) {
            // Pictures hold no text, and without its filter this one cannot be unpacked.
            stream.removeItem(COSName.FILTER);
            return;
        }
        COSBase named = stream.getFilters();
        List<? extends COSBase> filters =
                named instanceof COSArray several ? several.toList() : named == null ? List.of() : List.of(named);
        try (InputStream raw = stream.createRawInputStream()) {
            InputStream packed = raw;
            for (int i = 0; i < filters.size() && filters.get(i) instanceof COSName name; i++) {
                Filter filter = FilterFactory.INSTANCE.getFilter(name);
                ByteArrayOutputStream next = new ByteArrayOutputStream();
                filter.decode(
                        packed, counted(i + 1 < filters.size() ? next : OutputStream.nullOutputStream()), stream, i);
                packed = new ByteArrayInputStream(next.toByteArray());
            }
        } catch (IOException damaged) {
            // PDFBox meets the same fault at the same point, and may read on without this stream.
        }
    }

    private OutputStream counted(OutputStream target) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                unpacked += length;
                checkAllowance();
                target.write(bytes, offset, length);
            }
        };
    }

    private void checkAllowance() {
        if (unpacked > (long) MEBIBYTES_PER_PAGE << 20) {
            throw PdfText.tooLarge("a page unpacks to over " + MEBIBYTES_PER_PAGE + " MiB");
        }
    }
}
