package io.fetchcache.convert.office;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;

/** Writes a stored number as Excel displays it, such as 0.25 as 25% or 45000 as a date. */
final class CellFormatter {
    private static final int MAX_FORMAT_LENGTH = 255;
    /** The word outside quotes, where an even number of them follows it. */
    private static final Pattern GENERAL = Pattern.compile("(?i)general(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)");

    private static final Pattern RED_NEGATIVES = Pattern.compile("(?i);\\[red]");
    private static final Pattern NEGATIVE_SIGN = Pattern.compile("[-−(▲△▼]");

    private final DataFormatter formatter = new DataFormatter(Locale.US);
    private final boolean countsFrom1904;

    CellFormatter(boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
    }

    /** Whether a format shows nothing for any value. */
    static boolean hidesValue(String customFormat) {
        return customFormat.equals(";;;") || customFormat.equals(";;");
    }

    /** @param customFormat the format's code if the file defines it, or else empty for the built-in {@code formatId} */
    String format(String number, int formatId, String customFormat) {
        if (customFormat.length() > MAX_FORMAT_LENGTH || hidesValue(customFormat)) {
            return number;
        }
        try {
            double value = Double.parseDouble(number);
            String code = customFormat.isEmpty() ? builtIn(formatId, value) : customFormat;
            String shown = apply(code, formatId, value).strip();
            // Markdown has no colour, so a number that only red marks as negative needs its sign.
            boolean lacksSign = value < 0
                    && RED_NEGATIVES.matcher(code).find()
                    && !NEGATIVE_SIGN.matcher(shown).find();
            return lacksSign ? "-" + shown : shown;
        } catch (IllegalArgumentException | ArithmeticException | IllegalStateException unreadable) {
            return number;
        }
    }

    private String apply(String code, int formatId, double value) {
        if (code.equalsIgnoreCase("General") || code.equals("@")) {
            // Excel cuts a number of 12 to 15 digits, such as a bar code, to six of them.
            boolean isLong = Math.abs(value) >= 1e11 && Math.abs(value) < 1e15;
            return formatter.formatRawCellContents(value, 0, isLong ? "0" : "General");
        }
        // DataFormatter makes a percentage 100 times too large if its format has a second part for negative numbers.
        if (code.contains("%") && code.contains(";")) {
            return CellFormat.getInstance(Locale.US, code).apply(value).text;
        }
        // It also drops a unit that stands beside the word General.
        String digits = value == Math.rint(value) ? "0" : "0.#########";
        return formatter.formatRawCellContents(
                value, formatId, GENERAL.matcher(code).replaceAll(digits), countsFrom1904);
    }

    /** Excel shows some dates and times in the reader's own locale. The ISO form is one that no reader can mistake. */
    private static String builtIn(int formatId, double value) {
        boolean isEastAsianDate = (formatId >= 27 && formatId <= 36) || (formatId >= 50 && formatId <= 58);
        if (isEastAsianDate) {
            return value < 1 || formatId == 32 || formatId == 33 ? "hh:mm:ss" : "yyyy-mm-dd";
        }
        String code = switch (formatId) {
            case 14 -> "yyyy-mm-dd";
            case 22 -> "yyyy-mm-dd hh:mm";
            default -> BuiltinFormats.getBuiltinFormat(formatId);
        };
        return code == null || code.startsWith("reserved") ? "General" : code;
    }
}
