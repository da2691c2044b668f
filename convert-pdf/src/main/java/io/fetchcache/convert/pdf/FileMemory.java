package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.HashSet;
import java.util.Set;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;

/** The part of the budget that PDFBox's objects take. It is given back as a whole when the file is closed. */
final class FileMemory {
    private static final int BYTES_PER_OBJECT = 48;
    /** PDFBox keeps one object for each name, however often it is used. */
    private static final int BYTES_PER_NAME = 250;

    private final ConversionBudget budget;
    private final Set<COSName> names = new HashSet<>();
    private long charged;

    FileMemory(ConversionBudget budget) {
        this.budget = budget;
    }

    void allocate(long bytes) {
        budget.allocate(bytes, "objects");
        charged += bytes;
    }

    void addObject() {
        allocate(BYTES_PER_OBJECT);
    }

    COSName addName(COSName name) {
        if (names.add(name)) {
            allocate(BYTES_PER_NAME);
        }
        return name;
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
        names.clear();
        release(charged);
    }

    private void release(long bytes) {
        budget.release(bytes);
        charged -= bytes;
    }
}
