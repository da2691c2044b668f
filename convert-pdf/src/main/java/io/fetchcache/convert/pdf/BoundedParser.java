package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.jspecify.annotations.Nullable;

/** PDFBox's parser, with the objects that it makes charged to the budget. */
final class BoundedParser extends PDFParser {

    private static final int BYTES_PER_INDEX_ENTRY = 200;

    private final ConversionBudget budget;
    private final FileMemory memory;
    private final Set<COSStream> measured = new HashSet<>();

    BoundedParser(byte[] file, FileMemory memory, ConversionBudget budget) throws IOException {
        super(new RandomAccessReadBuffer(file));
        this.memory = memory;
        this.budget = budget;
        memory.allocate(countObjects(file) * BYTES_PER_INDEX_ENTRY);
    }

    @Override
    protected @Nullable COSBase parseDirObject() throws IOException {
        memory.allocate(FileMemory.BYTES_PER_OBJECT);
        return super.parseDirObject();
    }

    @Override
    protected COSStream parseCOSStream(COSDictionary dictionary) throws IOException {
        COSStream stream = super.parseCOSStream(dictionary);
        if (stream.getDictionaryObject(COSName.W) instanceof COSArray) {
            measureIndex(stream);
        } else if (securityHandler == null && stream.containsKey(COSName.FIRST)) {
            measureObjects(stream);
        }
        return stream;
    }

    @Override
    protected synchronized @Nullable COSBase parseObjectDynamically(COSObjectKey key, boolean mustBeUncompressed)
            throws IOException {
        budget.checkpoint();
        COSBase object = super.parseObjectDynamically(key, mustBeUncompressed);
        // An encrypted stream can be measured only now that it has been decrypted.
        if (securityHandler != null && object instanceof COSStream stream && stream.containsKey(COSName.FIRST)) {
            measureObjects(stream);
        }
        return object;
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

    /** An object stream, which PDFBox parses whole, with a parser that cannot be watched. */
    private void measureObjects(COSStream stream) throws IOException {
        if (!measured.add(stream)) {
            return;
        }
        byte[] content = unpack(stream);
        long tokens = 0;
        for (int i = 1; i < content.length; i++) {
            byte c = content[i];
            tokens += c == '/' || c == '[' || c == '<' || c == '(' || (c > ' ' && content[i - 1] <= ' ') ? 1 : 0;
        }
        // Long strings take more than their tokens do.
        memory.allocate(tokens * FileMemory.BYTES_PER_OBJECT + Math.max(0, content.length - 8 * tokens));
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
