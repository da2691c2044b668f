package io.fetchcache.convert.pdf;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Joins glyphs into words. A PDF often has no spaces, so they are told from the gaps. */
final class Words {
    /** Gaps are in ems, that is in multiples of the font size. */
    private static final float MIN_SPACE = 0.125f;
    /** A space that the file does draw counts only if it leaves a gap. Some files draw them over other glyphs. */
    private static final float MIN_DRAWN_SPACE = 0.04f;

    private static final String ACCENTS = "`´¨ˆ˜¯˘˙˚˝ˇ¸˛";
    private static final String COMBINING_ACCENTS =
            "\u0300\u0301\u0308\u0302\u0303\u0304\u0306\u0307\u030A\u030B\u030C\u0327\u0328";

    private final List<Annotations.Link> links;
    private final List<Line> lines = new ArrayList<>();
    private int order;

    private Words(List<Annotations.Link> links) {
        this.links = links;
    }

    /** The lines as they were drawn: each holds glyphs that followed one another along a baseline. */
    static List<Line> lines(List<Glyph> glyphs, List<Annotations.Link> links) {
        Words words = new Words(links);
        List<Glyph> run = new ArrayList<>();
        Glyph largest = null;
        for (Glyph glyph : glyphs) {
            if (glyph.text().isEmpty() || (glyph.isSpace() && run.isEmpty())) {
                continue;
            }
            if (largest != null && !glyph.isSpace()) {
                if (absorb(run, glyph)) {
                    continue;
                }
                if (!continues(lastInked(run), largest, glyph)) {
                    words.addLine(run);
                    run.clear();
                    largest = null;
                }
            }
            if (!glyph.isSpace() || !run.get(run.size() - 1).isSpace()) {
                run.add(glyph);
                largest = largest == null || (!glyph.isSpace() && glyph.size() > 0.95f * largest.size())
                        ? glyph
                        : largest;
            }
        }
        words.addLine(run);
        return words.lines;
    }

    private static Glyph lastInked(List<Glyph> run) {
        return run.get(run.size() - (run.get(run.size() - 1).isSpace() ? 2 : 1));
    }

    private static boolean continues(Glyph last, Glyph largest, Glyph next) {
        float size = Math.max(largest.size(), next.size());
        float smaller = Math.min(largest.size(), next.size());
        float shift = Math.abs(next.baseline() - largest.baseline());
        if (shift > Math.min(0.6f * size, 0.95f * smaller)
                || (next.left() - last.right() > size && shift > 0.4f * smaller)) {
            return false;
        }
        // A subscript starts again under its superscript.
        float stepBack = Math.max(next.size(), last.size()) < 0.9f * size ? 2 * size : 0.5f * size;
        return next.left() > last.left() - stepBack
                || RightToLeft.isIn(next.text())
                || (next.left() > last.left() - 6 * size && RightToLeft.isIn(last.text()));
    }

    /** Merges an accent with the letter that it is drawn over, and drops a glyph that is drawn twice to look bold. */
    private static boolean absorb(List<Glyph> run, Glyph next) {
        Glyph last = run.get(run.size() - 1);
        if (last.text().equals(GlyphText.NEGATION) && next.left() - last.left() < 0.5f * next.size()) {
            run.set(
                    run.size() - 1,
                    next.withText(Normalizer.normalize(next.text() + GlyphText.NEGATION, Normalizer.Form.NFC)));
            return true;
        }
        float overlap = Math.min(last.right(), next.right()) - Math.max(last.left(), next.left());
        float narrower = Math.min(last.right() - last.left(), next.right() - next.left());
        if (overlap <= 0.6f * narrower || Math.abs(last.baseline() - next.baseline()) > 0.5f * next.size()) {
            return false;
        }
        if (last.text().equals(next.text())) {
            return overlap > 0.75f * narrower && Math.abs(last.baseline() - next.baseline()) < 0.1f * next.size();
        }
        boolean accentFirst = ACCENTS.contains(last.text());
        Glyph letter = accentFirst ? next : last;
        int accent = ACCENTS.indexOf((accentFirst ? last : next).text());
        if (accent < 0
                || !Character.isLetter(letter.text().charAt(0))
                || letter.text().length() > 3) {
            return false;
        }
        String combined = letter.text().replace('ı', 'i') + COMBINING_ACCENTS.charAt(accent);
        run.set(run.size() - 1, letter.withText(Normalizer.normalize(combined, Normalizer.Form.NFC)));
        return true;
    }

    private void addLine(List<Glyph> run) {
        if (run.isEmpty()) {
            return;
        }
        boolean rightToLeft = run.stream().anyMatch(glyph -> RightToLeft.isIn(glyph.text()));
        if (rightToLeft) {
            run.sort(Comparator.comparingDouble(Glyph::left));
        }
        float tracking = tracking(run);
        List<Word> words = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        Glyph first = null;
        String link = "";
        float right = 0;
        boolean attached = false;
        boolean drawnSpace = false;
        for (Glyph glyph : run) {
            if (glyph.isSpace()) {
                drawnSpace = true;
                continue;
            }
            String address = linkAt(glyph);
            if (first != null) {
                float gap = (glyph.left() - right) / Math.max(glyph.size(), first.size()) - tracking;
                boolean unspaced =
                        Text.isUnspaced(glyph.text().charAt(0)) && Text.isUnspaced(text.charAt(text.length() - 1));
                boolean space = gap > (drawnSpace ? MIN_DRAWN_SPACE : unspaced ? 0.5f : MIN_SPACE);
                if (space
                        || !address.equals(link)
                        || !looksAlike(first, glyph)
                        || (text.length() == 1 && Text.isBullet(first.text()) && words.isEmpty())) {
                    words.add(word(text, first, right, link, attached));
                    attached = !space;
                    first = null;
                }
            }
            if (first == null) {
                first = glyph;
                link = address;
                right = attached ? right : glyph.right();
            }
            text.append(rightToLeft ? RightToLeft.asDrawn(glyph.text()) : glyph.text());
            right = Math.max(right, glyph.right());
            drawnSpace = false;
        }
        if (first != null) {
            words.add(word(text, first, right, link, attached));
            lines.add(new Line(words));
        }
    }

    private Word word(StringBuilder text, Glyph first, float right, String link, boolean attached) {
        Word word = new Word(
                text.toString(),
                first.left(),
                right,
                first.baseline(),
                first.size(),
                first.ink(),
                link,
                order++,
                attached);
        text.setLength(0);
        return word;
    }

    private static boolean looksAlike(Glyph a, Glyph b) {
        return Math.abs(a.baseline() - b.baseline()) < 0.08f * a.size()
                && Math.abs(a.size() - b.size()) < 0.05f * a.size()
                && a.ink().style().equals(b.ink().style())
                && a.ink().tag().order() == b.ink().tag().order();
    }

    /** The even gap between the letters of spaced-out text, which is no space. */
    private static float tracking(List<Glyph> run) {
        float[] gaps = new float[run.size()];
        int count = 0;
        int wide = 0;
        boolean drawsSpaces = false;
        for (int i = 1; i < run.size(); i++) {
            Glyph glyph = run.get(i);
            drawsSpaces |= glyph.isSpace() && i < run.size() - 1;
            if (Character.isLetter(glyph.text().charAt(0))
                    && Character.isLetter(run.get(i - 1).text().charAt(0))) {
                gaps[count] = (glyph.left() - run.get(i - 1).right()) / glyph.size();
                wide += gaps[count++] > 0.06f ? 1 : 0;
            }
        }
        if (count < 3 || wide < 0.8f * count) {
            return 0;
        }
        Arrays.sort(gaps, 0, count);
        float median = gaps[count / 2];
        return median < (drawsSpaces ? 0.6f : count > 8 ? 0.45f : 0.27f) ? median : 0;
    }

    private String linkAt(Glyph glyph) {
        for (int i = 0; i < links.size(); i++) {
            if (links.get(i)
                    .box()
                    .contains((glyph.left() + glyph.right()) / 2, glyph.baseline() - 0.3f * glyph.size())) {
                return links.get(i).address();
            }
        }
        return "";
    }
}
