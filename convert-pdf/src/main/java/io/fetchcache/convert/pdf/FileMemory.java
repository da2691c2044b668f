package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;

/** The part of the budget that PDFBox's objects take. It is given back as a whole when the file is closed. */
final class FileMemory {
    static final int BYTES_PER_OBJECT = 44;

    private final ConversionBudget budget;
    private long charged;

    FileMemory(ConversionBudget budget) {
        this.budget = budget;
    }

    void allocate(long bytes) {
        budget.allocate(bytes, "objects");
        charged += bytes;
    }

    /** Empties a dictionary that is of no more use, since PDFBox keeps every object that it has parsed. */
    void discard(COSDictionary dictionary) {
        long objects = dictionary.getValues().stream()
                .mapToLong(value -> value instanceof COSArray array ? 1 + array.size() : 1)
                .sum();
        dictionary.clear();
        release(Math.min(charged, objects * BYTES_PER_OBJECT));
    }

    void releaseAll() {
        release(charged);
    }

    private void release(long bytes) {
        budget.release(bytes);
        charged -= bytes;
    }
}
