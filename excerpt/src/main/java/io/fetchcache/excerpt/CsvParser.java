package io.fetchcache.excerpt;

import java.util.ArrayList;
import java.util.List;

/** Splits a file of values separated by commas, tabs or semicolons into its header and its rows. */
final class CsvParser {
    private static final String SEPARATORS = ",\t;";

    /** A text is taken for a table if this many rows at its start have the same number of fields. */
    private static final int SAMPLE_ROWS = 12;

    private CsvParser() {}

    /** The first {@code maxRows} rows, or none if the text is not such a file. */
    static List<Block> parse(String text, int maxRows) {
        return isTable(text) ? rows(text, maxRows) : List.of();
    }

    private static boolean isTable(String text) {
        List<Block> sample = rows(text, SAMPLE_ROWS);
        // Lines of JSON or of a log can have as many commas each, but they have no header.
        if (sample.size() < SAMPLE_ROWS || "{[#>|-*0123456789".indexOf(text.charAt(0)) >= 0) {
            return false;
        }
        return SEPARATORS.chars().anyMatch(separator -> {
            int inHeader = count(text, sample.get(0), separator);
            return inHeader > 0 && sample.stream().allMatch(row -> count(text, row, separator) == inHeader);
        });
    }

    /** A line break between quotes does not end a row. A blank line ends the table. */
    private static List<Block> rows(String text, int maxRows) {
        List<Block> rows = new ArrayList<>();
        int start = 0;
        while (start < text.length() && rows.size() < maxRows && "\r\n".indexOf(text.charAt(start)) < 0) {
            int lineBreak = nextUnquoted(text, '\n', start, text.length());
            int end = text.charAt(lineBreak - 1) == '\r' ? lineBreak - 1 : lineBreak;
            rows.add(new Block(rows.isEmpty() ? Block.Type.TABLE_HEADER : Block.Type.TABLE_ROW, start, end, 0));
            start = lineBreak + 1;
        }
        return rows;
    }

    /** The separators between a row's fields. One that a space follows, or that ends the row's only field, is prose or code. */
    private static int count(String text, Block row, int separator) {
        int count = 0;
        for (int at = row.start(); (at = nextUnquoted(text, separator, at, row.end()) + 1) <= row.end(); ) {
            boolean punctuation = at == row.end() ? count == 0 : text.charAt(at) == ' ';
            count += punctuation ? 0 : 1;
        }
        return count;
    }

    /** Where {@code wanted} next occurs outside a quoted field, or {@code to}. A quote in the middle of a field, as in 5", opens none. */
    private static int nextUnquoted(String text, int wanted, int from, int to) {
        boolean quoted = false;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            if (c == wanted && !quoted) {
                return at;
            } else if (c == '"') {
                quoted = !quoted && (at == from || (SEPARATORS + '"').indexOf(text.charAt(at - 1)) >= 0);
            }
        }
        return to;
    }
}
