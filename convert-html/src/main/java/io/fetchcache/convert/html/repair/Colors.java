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
    private static final Pattern HEX = Pattern.compile("#([0-9a-f]{3}|[0-9a-f]{6})");
    private static final Pattern RGB =
            Pattern.compile("rgba?\\( *(\\d{1,3})[, ]+(\\d{1,3})[, ]+(\\d{1,3})(?:[, /]+(\\d?\\.?\\d{1,9}))? *\\)");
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
        if (value.startsWith("#") && HEX.matcher(value).matches()) {
            int digits = Integer.parseInt(value.substring(1), 16);
            return value.length() == 7
                    ? digits
                    : ((digits & 0xF00) << 8 | (digits & 0xF0) << 4 | (digits & 0xF)) * 0x11;
        }
        if (value.startsWith("#")) {
            boolean clear =
                    (value.length() == 5 && value.endsWith("0")) || (value.length() == 9 && value.endsWith("00"));
            return clear ? TRANSPARENT : UNKNOWN;
        }
        if (value.startsWith("hsl")) {
            return value.endsWith("100%)") ? WHITE : UNKNOWN;
        }
        Matcher rgb = value.startsWith("rgb") ? RGB.matcher(value) : null;
        if (rgb == null || !rgb.matches()) {
            // Another name, or a variable, is known only to equal itself.
            return NAMED.getOrDefault(value, KEYWORDS.contains(value) ? UNKNOWN : value.hashCode() | Integer.MIN_VALUE);
        }
        double alpha = rgb.group(4) == null ? 1 : Double.parseDouble(rgb.group(4));
        if (alpha < 1) {
            return alpha <= 0.05 ? TRANSPARENT : UNKNOWN;
        }
        return Integer.parseInt(rgb.group(1)) << 16
                | Integer.parseInt(rgb.group(2)) << 8
                | Integer.parseInt(rgb.group(3));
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
