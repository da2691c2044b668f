package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdfparser.PDFObjectStreamParser;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.jspecify.annotations.Nullable;

/** PDFBox's parser, with the objects that it makes charged to the budget. */
final class BoundedParser extends PDFParser {

    private static final int BYTES_PER_INDEX_ENTRY = 200;

    private final ConversionBudget budget;
    private final FileMemory memory;

    /** The objects of parsed object streams that have not been asked for yet, by stream. */
    private final Map<Long, Map<COSObjectKey, COSBase>> unclaimed = new HashMap<>();

    BoundedParser(byte[] file, FileMemory memory, ConversionBudget budget) throws IOException {
        super(new RandomAccessReadBuffer(file));
        this.memory = memory;
        this.budget = budget;
        memory.allocate(countObjects(file) * BYTES_PER_INDEX_ENTRY);
    }

    @Override
    protected @Nullable COSBase parseDirObject() throws IOException {
        memory.addObject();
        return super.parseDirObject();
    }

    @Override
    protected COSName parseCOSName() throws IOException {
        return memory.addName(super.parseCOSName());
    }

    @Override
    protected COSStream parseCOSStream(COSDictionary dictionary) throws IOException {
        COSStream stream = super.parseCOSStream(dictionary);
        if (stream.getDictionaryObject(COSName.W) instanceof COSArray) {
            measureIndex(stream);
        } else if (securityHandler == null && stream.containsKey(COSName.FIRST)) {
            // While it repairs a file, PDFBox reads the index of an object stream by itself.
            checkIndexOfObjects(stream);
        }
        return stream;
    }

    /** PDFBox's own version cannot be watched, and copies the file's whole index for each stream that it parses. */
    @Override
    protected @Nullable COSBase parseObjectStreamObject(long streamNumber, COSObjectKey key) throws IOException {
        if (!unclaimed.containsKey(streamNumber)) {
            unclaimed.put(streamNumber, new HashMap<>());
            if (document.getObjectFromPool(getObjectKey(streamNumber, 0)).getObject() instanceof COSStream stream) {
                unclaimed.put(streamNumber, parseObjects(stream));
            }
        }
        return Objects.requireNonNull(unclaimed.get(streamNumber)).remove(key);
    }

    private Map<COSObjectKey, COSBase> parseObjects(COSStream stream) throws IOException {
        int length = checkIndexOfObjects(stream);
        // Strings can take as much as the whole stream, and more while they are parsed.
        memory.allocate(length / 2);
        budget.allocate(3L * length, "objects");
        try {
            return new PDFObjectStreamParser(stream, document) {
                @Override
                protected COSObjectKey getObjectKey(long number, int generation) {
                    return BoundedParser.this.getObjectKey(number, generation);
                }

                @Override
                protected @Nullable COSBase parseDirObject() throws IOException {
                    memory.addObject();
                    return super.parseDirObject();
                }

                @Override
                protected COSName parseCOSName() throws IOException {
                    return memory.addName(super.parseCOSName());
                }
            }.parseAllObjects();
        } finally {
            budget.release(3L * length);
        }
    }

    /** PDFBox indexes each entry of a cross-reference table, or each "obj" of a damaged file, before it parses any. */
    private static long countObjects(byte[] file) {
        long headers = 0;
        long entries = 0;
        for (int i = 3; i < file.length; i++) {
            if (file[i] == 'j' && file[i - 1] == 'b' && file[i - 2] == 'o' && file[i - 3] != 'd') {
                headers++;
            } else if (file[i - 1] == 'n'
                    && file[i] <= ' '
                    && file[i - 2] <= ' '
                    && file[i - 3] >= '0'
                    && file[i - 3] <= '9') {
                entries++;
            }
        }
        return Math.max(headers, entries);
    }

    /** A cross-reference stream, of which PDFBox keeps every entry in maps. */
    private void measureIndex(COSStream stream) throws IOException {
        float entryLength = 0;
        for (float field : Cos.numbers(stream, "W")) {
            entryLength += field;
        }
        if (entryLength < 1 || entryLength > 32) {
            throw new IOException("A cross-reference stream has entries of " + entryLength + " bytes");
        }
        memory.allocate(Math.round(unpack(stream).length / (double) entryLength) * BYTES_PER_INDEX_ENTRY);
    }

    /** Checks that an object stream and its index fit in memory, and returns its unpacked length. */
    private int checkIndexOfObjects(COSStream stream) throws IOException {
        int length = unpack(stream).length;
        long index = Math.max(0, Math.min(stream.getLong(COSName.N), length / 4)) * BYTES_PER_INDEX_ENTRY;
        memory.allocate(index / 4);
        budget.allocate(index, "objects");
        budget.release(index);
        return length;
    }

    private byte[] unpack(COSStream stream) throws IOException {
        if (!Streams.hasSafeFilters(stream)) {
            throw new IOException("A stream of objects is packed as a picture");
        }
        byte[] content = new Streams(budget).unpack(List.of(stream));
        budget.release(content.length);
        return content;
    }
}
