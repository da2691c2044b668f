package io.fetchcache.convert.pdf;

import java.util.regex.Pattern;

/** Tells what kind of text a string is: a number, a list marker, a caption, the end of a sentence. */
final class Text {
    private static final String BULLETS = "•◦▪▫■□●○‣⁃∙·◆◇♦❖➢➤►▶▸✓✔✦★❑◾";
    private static final Pattern VALUE = Pattern.compile(
            "[-−–+±~<>≤≥(*$€£¥ ]{0,4}[.,]?\\d[\\d.,:/ ±−–-]{0,30}(?<!:)(?:[eE][-+]?\\d+)?[%)*†‡€ kKMBx×]{0,4}|[-−–—]{1,2}|[nN]/?[aA]");
    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d(?:[-–/]\\d{2,4})?");
    private static final Pattern ENUMERATOR = Pattern.compile(
            "\\(?(?:\\d{1,3}|[a-zA-Z]|[ivx]{2,4})\\)|(?:\\d{1,3}|[a-z]|[ivx]{2,4})\\.|\\[\\d{1,3}]|\\d{1,3}:");
    private static final Pattern CAPTION = Pattern.compile(
            "(?iu)(?:fig(?:ure|ura|\\.)?|tab(?:le|leau|elle|la|ela|\\.)|chart|diagram|graph|exhibit|listing|algorithm|abb(?:ildung|\\.)|plate|photo|map|image|図|表|图) ?(?:[A-Z]?[.-]?\\d|[IVX]+\\b|:)|(?:sources?|notes?) ?:");
    private static final Pattern LEADER = Pattern.compile("(?: ?[.·…․‧]){5,}+ ?");
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?:;。！？：][\"'”’)\\]]{0,2}\\d{0,3}$");

    private Text() {}

    /** A number, an amount or a date, or a dash in place of one. Unlike words, these do not wrap to a second line. */
    static boolean isValue(String text) {
        return !text.isEmpty()
                && text.length() < 40
                && (text.length() < 4 || !Character.isLetter(text.charAt(0)))
                && VALUE.matcher(text).matches();
    }

    /** A year, or a span such as 2024/25. Unlike other numbers, these are often headings. */
    static boolean isYear(String text) {
        return YEAR.matcher(text).matches();
    }

    static boolean isBullet(String text) {
        return text.length() == 1 && BULLETS.contains(text);
    }

    /** A bullet, a dash, or a label such as "3." or "(b)". */
    static boolean isMarker(String text) {
        return isBullet(text) || (text.length() == 1 && "-–—*".contains(text)) || isEnumerator(text);
    }

    static boolean isEnumerator(String text) {
        return text.length() > 1
                && text.length() < 7
                && ".)]:".indexOf(text.charAt(text.length() - 1)) >= 0
                && ENUMERATOR.matcher(text).matches();
    }

    static boolean isCaption(String text) {
        return CAPTION.matcher(text).lookingAt();
    }

    /** Whether it has the row of dots that leads to a page number. */
    static boolean hasLeader(String text) {
        return (text.contains("....")
                        || text.contains(". . . .")
                        || text.contains("……")
                        || text.contains("··")
                        || text.contains("· · · ·"))
                && LEADER.matcher(text).find();
    }

    static String collapseLeaders(String text) {
        return hasLeader(text) ? LEADER.matcher(text).replaceAll(" … ") : text;
    }

    static boolean endsSentence(String text) {
        return SENTENCE_END
                .matcher(text)
                .region(Math.max(0, text.length() - 6), text.length())
                .find();
    }

    static boolean startsInLowerCase(String text) {
        return !text.isEmpty() && Character.isLowerCase(text.charAt(0));
    }

    /** Whether {@code c} is of a script that puts no spaces between words: Chinese, Japanese or Thai. */
    static boolean isUnspaced(char c) {
        return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xFF00 && c <= 0xFF9F) || (c >= 0x0E00 && c <= 0x0EFF);
    }

    static int letters(String text) {
        return (int) text.chars().filter(Character::isLetter).count();
    }

    /** Its letters and digits in lower case, for comparing two spellings of a title. */
    static String key(String text) {
        StringBuilder key = new StringBuilder();
        text.chars().filter(Character::isLetterOrDigit).forEach(c -> key.append(Character.toLowerCase((char) c)));
        return key.toString();
    }
}
