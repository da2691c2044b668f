package io.fetchcache.convert.pdf;

import java.util.List;
import org.apache.pdfbox.text.TextPosition;

/** Marks small glyphs that stand off the baseline, so that ten cubed does not read as 103. */
final class Scripts {
    private static final float SMALLER = 0.9f;
    private static final float OFF_THE_BASELINE = 0.1f;

    private Scripts() {}

    /** @param glyphs one for each character of {@code word} */
    static String marked(String word, List<TextPosition> glyphs) {
        StringBuilder text = new StringBuilder(word.length());
        boolean inScript = false;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (i > 0) {
                float size = glyphs.get(i).getYScale();
                float sizeBefore = glyphs.get(i - 1).getYScale();
                float rise = glyphs.get(i - 1).getYDirAdj() - glyphs.get(i).getYDirAdj();
                if (size < SMALLER * sizeBefore
                        && Math.abs(rise) > OFF_THE_BASELINE * sizeBefore
                        && c != ' '
                        && word.charAt(i - 1) != ' ') {
                    text.append(rise > 0 ? '^' : '_');
                    inScript = true;
                } else if (inScript && sizeBefore < SMALLER * size) {
                    text.append(Character.isLetterOrDigit(c) ? " " : "");
                    inScript = false;
                }
            }
            text.append(c);
        }
        return text.toString();
    }
}
