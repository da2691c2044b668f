package io.fetchcache.convert.office;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.poi.util.StringUtil;

/**
 * Turns text in the Symbol and Wingdings fonts into Unicode. They draw signs in place of letters, so "5 μg" is stored as
 * "5 mg". A file holds either the letter or the same code moved into Unicode's private use area.
 */
final class SymbolFonts {
    private static final int PRIVATE_USE_OFFSET = 0xF000;
    private static final Map<Integer, String> WINGDINGS = Map.of(
            0x6F, "☐", 0xA8, "☐", 0x78, "☒", 0xFD, "☒", 0xFE, "☑", 0xFB, "✗", 0xFC, "✓", 0xDF, "←", 0xE0, "→", 0x4A,
            "☺");

    private SymbolFonts() {}

    /** For text that is all in {@code font}. Text in an ordinary font is returned as it is. */
    static String decode(String font, String text) {
        return decode(font, text, true);
    }

    /** For PowerPoint, which uses {@code font} only for the characters in the private use area. */
    static String decodePrivateUse(String font, String text) {
        return decode(font, text, false);
    }

    private static String decode(String font, String text, boolean lettersToo) {
        if (!font.equals("Symbol") && !font.equals("Wingdings")) {
            return text;
        }
        return text.codePoints()
                .mapToObj(c -> (c & ~0xFF) == PRIVATE_USE_OFFSET || (lettersToo && c <= 0xFF)
                        ? sign(font, c & 0xFF)
                        : Character.toString(c))
                .collect(Collectors.joining());
    }

    private static String sign(String font, int code) {
        if (code <= ' ') {
            return " ";
        }
        return font.equals("Symbol")
                ? StringUtil.mapMsCodepointString(Character.toString(PRIVATE_USE_OFFSET + code))
                : WINGDINGS.getOrDefault(code, "•");
    }
}
