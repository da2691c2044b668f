package io.fetchcache.convert.html.repair;

import java.util.List;
import java.util.regex.Pattern;

/** Judges the values of CSS properties, in lower case, as they would show on a desktop screen. */
final class CssValues {
    private static final double MAX_TINY_PIXELS = 3;
    /** Sites that scale with the screen make a rem up to 100 pixels, and set their text in 0.12 of that. */
    private static final double MAX_TINY_REMS = 0.1;
    /** A box is centred by pulling it left by half its width, which stays below this. */
    private static final double MIN_PIXELS_PAST_LEFT = 999;

    private static final double MIN_PIXELS_PAST_RIGHT = 4000;
    private static final double MIN_PIXELS_PAST_TOP = 500;
    private static final Pattern EMPTY_SHAPE = Pattern.compile(
            "rect\\(([01](px)?[, ]*){4}\\)|inset\\((50|100)%\\)|circle\\(0(px|%)?\\)|polygon\\((0(px|%)?[, ]*){2,16}\\)");
    private static final Pattern VANISHING_TRANSFORM =
            Pattern.compile("scale[xy]?\\((0|0?\\.0\\d*)[,)]|translate[xy]?\\(-\\d{4,}px");
    private static final Pattern FONT_KEYWORDS = Pattern.compile("^(?:(?:[a-z-]+|[1-9]00) ){1,4}");
    private static final List<String> MONOSPACE_FONTS = List.of("mono", "courier", "consolas", "menlo", "monaco");

    private CssValues() {}

    /** For an opacity or a scale. */
    static boolean isNearZero(String value) {
        return pixels(value) >= 0 && pixels(value) <= 0.05;
    }

    /** For a {@code font-size}, or a whole {@code font} such as {@code bold 12px/1.5 Arial}. */
    static boolean isTinyFont(String value) {
        String size = value.contains(" ") ? FONT_KEYWORDS.matcher(value).replaceFirst("") : value;
        return pixels(size) <= (size.contains("rem") ? MAX_TINY_REMS * 16 : MAX_TINY_PIXELS);
    }

    static boolean isPastSide(String value) {
        double pixels = pixels(value);
        return pixels <= -MIN_PIXELS_PAST_LEFT || pixels >= MIN_PIXELS_PAST_RIGHT;
    }

    /** No distance down counts, since a page scrolls as far as its boxes go. */
    static boolean isPastTop(String value) {
        return pixels(value) <= -MIN_PIXELS_PAST_TOP;
    }

    static boolean isNoSize(String value) {
        return pixels(value) <= (value.endsWith("%") ? 0 : 1);
    }

    static boolean isEmptyShape(String value) {
        return EMPTY_SHAPE.matcher(value).matches();
    }

    static boolean isVanishingTransform(String value) {
        return VANISHING_TRANSFORM.matcher(value).lookingAt();
    }

    static boolean isMonospace(String value) {
        return MONOSPACE_FONTS.stream().anyMatch(value::contains);
    }

    /** The length that a value starts with. It is NaN, for which every comparison is false, if there is none. */
    static double pixels(String value) {
        int start = value.startsWith("-") ? 1 : 0;
        int end = start;
        double number = 0;
        double divisor = 0;
        for (char c; end < value.length() && ((c = value.charAt(end)) == '.' || (c >= '0' && c <= '9')); end++) {
            divisor = c == '.' ? 1 : divisor * 10;
            number = c == '.' ? number : number * 10 + (c - '0');
        }
        if (end == start) {
            return Double.NaN;
        }
        int unitEnd = end;
        while (unitEnd < value.length() && value.charAt(unitEnd) != ' ' && value.charAt(unitEnd) != '/') {
            unitEnd++;
        }
        double length = number / Math.max(1, divisor) * pixelsPerUnit(value.substring(end, unitEnd));
        return start == 0 ? length : -length;
    }

    private static double pixelsPerUnit(String unit) {
        return switch (unit) {
            case "", "px", "pt" -> 1;
            case "%" -> 0.16;
            case "mm" -> 4;
            case "cm" -> 38;
            case "in" -> 96;
            // An em. The other units, which follow the font or the screen, are of about that size.
            default -> 16;
        };
    }
}
