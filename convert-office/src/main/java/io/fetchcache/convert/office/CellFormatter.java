package io.fetchcache.convert.office;

import java.util.Locale;
import java.util.Map;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;

/** Writes a stored number as Excel displays it, such as 0.25 as 25% or 45000 as a date. */
final class CellFormatter {
    /** Excel shows these in the reader's own locale. The ISO form is the one that no reader can mistake. */
    private static final Map<Integer, String> LOCAL_DATES = Map.of(14, "yyyy-mm-dd", 22, "yyyy-mm-dd hh:mm");

    private static final int MAX_FORMAT_LENGTH = 255;

    private final DataFormatter formatter = new DataFormatter(Locale.US);
    private final boolean countsFrom1904;

    CellFormatter(boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
    }

    /** @param customFormat the format's code if the file defines it, or else empty for the built-in {@code formatId} */
    String format(String number, int formatId, String customFormat) {
        String code = customFormat.isEmpty()
                ? LOCAL_DATES.getOrDefault(formatId, BuiltinFormats.getBuiltinFormat(formatId))
                : customFormat;
        if (code == null || code.length() > MAX_FORMAT_LENGTH) {
            return number;
        }
        try {
            return formatter
                    .formatRawCellContents(Double.parseDouble(number), formatId, code, countsFrom1904)
                    .strip();
        } catch (IllegalArgumentException | ArithmeticException | IllegalStateException unreadable) {
            return number;
        }
    }
}
