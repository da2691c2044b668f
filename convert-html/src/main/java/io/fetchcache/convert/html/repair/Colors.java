package io.fetchcache.convert.html.repair;

import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads CSS colours as {@code 0xRRGGBB}, and tells when two are too alike for text in one to show on the other. */
final class Colors {
    static final int UNKNOWN = -1;
    static final int TRANSPARENT = -2;
    static final int WHITE = 0xFFFFFF;

    private static final int MAX_UNSEEN_DIFFERENCE = 12;
    private static final Pattern HEX = Pattern.compile("#(?:([0-9a-f]{3})([0-9a-f])?|([0-9a-f]{6})([0-9a-f]{2})?)");
    private static final Pattern FUNCTION = Pattern.compile(
            "(rgb|hsl)a?\\( *(\\d{1,3})(?:deg)?[, ]+(\\d{1,3})%?[, ]+(\\d{1,3})%?(?:[, /]+(\\d{0,3}\\.?\\d{1,9})(%)?)? *\\)");
    private static final Map<String, Integer> NAMED = Map.of(
            "white",
            WHITE,
            "snow",
            0xFFFAFA,
            "ivory",
            0xFFFFF0,
            "whitesmoke",
            0xF5F5F5,
            "black",
            0,
            "transparent",
            TRANSPARENT);

    private static final Set<String> KEYWORDS =
            Set.of("", "inherit", "initial", "unset", "revert", "none", "0", "currentcolor");

    private Colors() {}

    static int parse(String value) {
        Matcher hex = value.startsWith("#") ? HEX.matcher(value) : null;
        if (hex != null) {
            return hex.matches() ? fromHex(hex) : UNKNOWN;
        }
        Matcher function = value.endsWith(")") ? FUNCTION.matcher(value) : null;
        if (function != null && function.matches()) {
            return fromFunction(function);
        }
        // Another name, or a variable, is known only to equal itself.
        return NAMED.getOrDefault(value, KEYWORDS.contains(value) ? UNKNOWN : value.hashCode() | Integer.MIN_VALUE);
    }

    private static int fromHex(Matcher hex) {
        if (hex.group(1) == null) {
            return withAlpha(
                    Integer.parseInt(hex.group(3), 16),
                    hex.group(4) == null ? 1 : Integer.parseInt(hex.group(4), 16) / 255.0);
        }
        int digits = Integer.parseInt(hex.group(1), 16);
        int color = ((digits & 0xF00) << 8 | (digits & 0xF0) << 4 | (digits & 0xF)) * 0x11;
        return withAlpha(color, hex.group(2) == null ? 1 : Integer.parseInt(hex.group(2), 16) / 15.0);
    }

    private static int fromFunction(Matcher function) {
        double alpha = function.group(5) == null
                ? 1
                : Double.parseDouble(function.group(5)) / (function.group(6) == null ? 1 : 100);
        int third = Integer.parseInt(function.group(4));
        if (function.group(1).equals("hsl")) {
            return withAlpha(third == 100 ? WHITE : UNKNOWN, alpha);
        }
        return withAlpha(
                Integer.parseInt(function.group(2)) << 16 | Integer.parseInt(function.group(3)) << 8 | third, alpha);
    }

    private static int withAlpha(int color, double alpha) {
        if (alpha <= 0.05) {
            return TRANSPARENT;
        }
        return alpha < 1 ? UNKNOWN : color;
    }

    static boolean areAlike(int one, int other) {
        if (one < 0 || other < 0) {
            return one == other && one != UNKNOWN;
        }
        for (int shift = 0; shift <= 16; shift += 8) {
            if (Math.abs((one >> shift & 0xFF) - (other >> shift & 0xFF)) > MAX_UNSEEN_DIFFERENCE) {
                return false;
            }
        }
        return true;
    }
}
