package io.fetchcache.convert.office;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;

/** Writes a stored number as Excel displays it, such as 0.25 as 25% or 45000 as a date. */
final class CellFormatter {
    private static final int MAX_FORMAT_LENGTH = 255;
    private static final Pattern GENERAL = outsideQuotes("(?i)general");
    private static final Pattern EMPTY_SECTION = outsideQuotes("^(?=;)|(?<=;)(?=;|$)");
    /** A "d" or "y" that is neither escaped nor part of a tag such as [Red]. */
    private static final Pattern DAY_OR_YEAR = outsideQuotes("(?i)(?<![\\\\_*])[dy](?![^\\[]*])");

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
        String plain = inPlainTerms(code, value);
        // DataFormatter makes a percentage 100 times too large if its format has a second section, for negatives.
        return plain.contains("%") && plain.contains(";")
                ? CellFormat.getInstance(Locale.US, plain).apply(value).text
                : formatter.formatRawCellContents(value, formatId, plain, countsFrom1904);
    }

    /** Rewrites what POI misreads. It would drop a unit beside General, pick the wrong section, or show no date. */
    private static String inPlainTerms(String code, double value) {
        if (DAY_OR_YEAR.matcher(code).find() && !DateUtil.isADateFormat(-1, code)) {
            return "yyyy-mm-dd";
        }
        String plain = GENERAL.matcher(code).replaceAll(value == Math.rint(value) ? "0" : "0.#########");
        return EMPTY_SECTION.matcher(plain).replaceAll("\"\"");
    }

    /** Matches only where an even number of quotes follows. */
    private static Pattern outsideQuotes(String regex) {
        return Pattern.compile("(?:" + regex + ")(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)");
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
