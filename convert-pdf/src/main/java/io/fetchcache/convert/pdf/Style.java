package io.fetchcache.convert.pdf;

import java.util.regex.Pattern;

/**
 * The look of a font.
 *
 * @param family its name without the weight and size, such as {@code Times}
 */
record Style(String family, boolean bold, boolean italic, boolean monospaced, boolean math) {
    static final Style PLAIN = new Style("", false, false, false, false);

    private static final Pattern BOLD = Pattern.compile(
            "(?i:bold|black|heavy|demi|semib|-medi(?:ital)?$|[-.](?:bd|sb|b|bi|blk)(?:it|cn)?$|w[6-9]$)|^(?:CM|SF|EC)(?:SS)?(?:BX|B\\d|SX)|T[BZ]I?$");
    private static final Pattern ITALIC = Pattern.compile("(?i:ital|obli|slant)|It$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL)|TI$");
    private static final Pattern MONOSPACED = Pattern.compile(
            "(?i:mono(?!type)|courier|consol|menlo|monaco|typewriter|nimbusmon|sourcecode|cursor|txtt)|^(?:CM|SF|EC)(?:SL|I)?TT");
    private static final Pattern MATH = Pattern.compile("(?i)math|^(?:CM|MT|[rt]?[tp]x|NewTX)(?:B?MI|B?SY|EX)");
    private static final Pattern SUBSET_PREFIX = Pattern.compile("^[A-Z]{6}\\+");
    private static final Pattern VARIANT = Pattern.compile("[-,\\d].*");

    /** A font's name tells more than its flags, which many writers leave unset. */
    static Style of(String fontName, boolean heavy, boolean slanted, boolean evenWidths) {
        String name = SUBSET_PREFIX.matcher(fontName).replaceFirst("");
        return new Style(
                VARIANT.matcher(name).replaceFirst(""),
                heavy || BOLD.matcher(name).find(),
                slanted || ITALIC.matcher(name).find(),
                evenWidths || MONOSPACED.matcher(name).find(),
                MATH.matcher(name).find());
    }

    Style emboldened() {
        return new Style(family, true, italic, monospaced, math);
    }
}
