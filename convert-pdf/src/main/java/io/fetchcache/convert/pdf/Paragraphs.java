package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;

/** Cuts a stack of lines into paragraphs, list items and listings. */
final class Paragraphs {
    /** How many lines above and below a line show where its margin is. */
    private static final int REACH = 4;

    private final List<Line> lines;
    private final boolean[] code;
    private final float usualPitch;

    private Paragraphs(List<Line> lines, float usualPitch) {
        this.lines = lines;
        this.usualPitch = usualPitch;
        this.code = new boolean[lines.size()];
        for (int i = 0; i < code.length; i++) {
            code[i] = isCode(i);
        }
    }

    static List<Block> of(List<Line> lines) {
        List<List<Line>> stacks = Stacks.of(lines);
        float usualPitch = usualPitch(stacks);
        List<Block> blocks = new ArrayList<>();
        stacks.forEach(stack -> new Paragraphs(stack, usualPitch).addTo(blocks));
        return blocks;
    }

    private void addTo(List<Block> blocks) {
        int start = 0;
        for (int i = 1; i <= lines.size(); i++) {
            if (i == lines.size() || code[i] != code[i - 1] || (!code[i] && startsParagraph(start, i))) {
                blocks.add(code[start] ? Block.preformatted(lines.subList(start, i)) : block(lines.subList(start, i)));
                start = i;
            }
        }
    }

    private static Block block(List<Line> lines) {
        Line first = lines.get(0);
        if (Text.hasLeader(lines.get(lines.size() - 1).text()) || endsInPageNumber(lines.get(lines.size() - 1))) {
            return Block.of(Block.Kind.ENTRY, lines);
        }
        if (hasMarker(first)) {
            Block item = Block.of(Block.Kind.LIST_ITEM, lines);
            item.marker = first.first().text();
            return item;
        }
        return Block.of(Text.isCaption(first.text()) ? Block.Kind.CAPTION : Block.Kind.PARAGRAPH, lines);
    }

    private boolean isCode(int i) {
        Line line = lines.get(i);
        if (line.tag().code()) {
            return true;
        }
        if (line.words.size() > 1
                && line.first().size() < 0.9f * line.size()
                && Text.isValue(line.first().text())
                && line.words.stream().skip(1).allMatch(Word::isMonospaced)
                && !startsWithNoteMark(line)) {
            // A numbered line of a listing.
            return true;
        }
        if (!line.first().isMonospaced()
                || !line.first().link().isEmpty()
                || (hasMarker(line) && !line.main.isMonospaced())) {
            return false;
        }
        boolean afterCode = i > 0 && code[i - 1];
        float share = line.share(Word::isMonospaced);
        boolean commented = line.words.stream()
                .anyMatch(word -> word.isMonospaced()
                        && (word.text().startsWith("#")
                                || word.text().equals("//")
                                || word.text().equals("/*")));
        if (share < (afterCode ? 0.6f : 0.9f) && !(commented && (afterCode || share > 0.3f))) {
            return false;
        }
        // A name or an address in a sentence can fill a line of its own.
        boolean wrapped = i > 0
                && !afterCode
                && !isSpacedFromAbove(i)
                && lines.get(i - 1).box.width() > 12 * line.size()
                && !endsShort(i - 1)
                && Math.abs(line.left() - lines.get(i - 1).left()) < 2 * line.size()
                && !lines.get(i - 1).text().endsWith(":");
        return !wrapped;
    }

    private boolean startsParagraph(int start, int i) {
        Line above = lines.get(i - 1);
        Line line = lines.get(i);
        if (Text.hasLeader(above.text()) || endsInPageNumber(above)) {
            return true;
        }
        boolean runsOn = Text.startsInLowerCase(line.text()) && !Text.endsSentence(above.text());
        if (above.tag().isPresent() && line.tag().isPresent()) {
            if (above.tag().order() != line.tag().order()
                    && (!runsOn || above.tag().headingLevel() > 0)) {
                return true;
            }
            if (line.tag().headingLevel() > 0) {
                return false;
            }
        }
        if (isSpacedFromAbove(i)
                || changesLook(above, line)
                || line.order >= FormValues.FIRST_ORDER
                || above.last().order() >= FormValues.FIRST_ORDER) {
            return true;
        }
        if (hasMarker(line)
                && (Text.isBullet(line.first().text())
                        || hasMarker(lines.get(start))
                        || Text.endsSentence(above.text())
                        || endsShort(i - 1))) {
            return true;
        }
        if (startsWithNoteMark(line) && (startsWithNoteMark(lines.get(start)) || Text.endsSentence(above.text()))) {
            return true;
        }
        float em = line.size();
        float indent = RightToLeft.prevailsIn(line.text()) ? above.right() - line.right() : line.left() - above.left();
        boolean centered =
                Math.abs(line.box.centerX() - above.box.centerX()) < 0.3f * em && Math.abs(indent) > 0.3f * em;
        if (centered) {
            return Text.endsSentence(above.text()) && above.box.width() < line.box.width();
        }
        if (endsShort(i - 1)) {
            return !runsOn || !above.isProse() || above.right() < rightMargin(i - 1) - 10 * em;
        }
        // The second line of a paragraph may start left or right of the first. Later lines start where it does.
        boolean shifted = Math.abs(indent) > 0.6f * em && Math.abs(indent) < 6 * em;
        return shifted
                && !runsOn
                && (i - start > 1
                        || (indent > 0 && !hasMarker(above) && Text.endsSentence(above.text()) && returnsToMargin(i)));
    }

    private boolean returnsToMargin(int i) {
        return i + 1 < lines.size()
                && lines.get(i + 1).left()
                        < lines.get(i).left() - 0.6f * lines.get(i).size()
                && !endsShort(i);
    }

    private boolean isSpacedFromAbove(int i) {
        float pitch = pitch(lines, i);
        float tightest = Float.MAX_VALUE;
        for (int j = Math.max(1, i - 2); j < Math.min(lines.size(), i + 3); j++) {
            if (j != i
                    && sameSize(lines.get(j), lines.get(i))
                    && sameSize(lines.get(j - 1), lines.get(i))
                    && pitch(lines, j) > 0.9f) {
                tightest = Math.min(tightest, pitch(lines, j));
            }
        }
        // Evenly spaced lines that each fill the column are one paragraph, however loosely it is set.
        boolean loose = tightest != Float.MAX_VALUE
                && lines.get(i - 1).isProse()
                && !Text.endsSentence(lines.get(i - 1).text());
        return pitch
                > (loose
                        ? Math.max(tightest, usualPitch) + 0.25f
                        : Math.min(tightest, Math.max(usualPitch, 1.3f)) + 0.18f);
    }

    private static boolean changesLook(Line above, Line line) {
        if (!sameSize(above, line)
                && Math.abs(above.last().size() - line.first().size()) > 0.07f * line.size()
                && !above.main.isMonospaced()
                && !line.main.isMonospaced()) {
            return true;
        }
        return above.isBold() != line.isBold()
                && above.last().style().bold() != line.first().style().bold()
                && (above.isBold() || !Text.startsInLowerCase(line.text()));
    }

    /** Whether the first word of the next line would have fitted on line {@code i}, so that the break is meant. */
    private boolean endsShort(int i) {
        Line line = lines.get(i);
        if (i + 1 == lines.size() || line.text().endsWith("-")) {
            return false;
        }
        Line next = lines.get(i + 1);
        if (RightToLeft.prevailsIn(line.text())) {
            return line.left() > next.left() + 6 * line.size();
        }
        int last = 0;
        while (last + 1 < next.words.size() && next.words.get(last + 1).attached()) {
            last++;
        }
        float word = Text.isUnspaced(next.text().charAt(0))
                ? next.size()
                : next.words.get(last).right() - next.left();
        return line.right() + word + line.size() < rightMargin(i);
    }

    /** The right edge of the nearby lines. One that juts out alone does not count, nor do those past a change of width. */
    private float rightMargin(int i) {
        float widest = lines.get(i).right();
        float second = widest;
        int flush = 0;
        for (int j = Math.max(0, i - REACH); j < Math.min(lines.size(), i + REACH + 1); j++) {
            float right = lines.get(j).right();
            second = Math.max(second, Math.min(widest, right));
            widest = Math.max(widest, right);
            flush += Math.abs(right - lines.get(i).right()) < 0.5f
                            && lines.get(j).words.size() > 2
                    ? 1
                    : 0;
        }
        return flush >= 3
                ? lines.get(i).right()
                : lines.size() > 2 * REACH && second > lines.get(i).right() ? second : widest;
    }

    private static boolean hasMarker(Line line) {
        if (line.words.size() < 2) {
            return false;
        }
        Word first = line.first();
        Word second = line.words.get(1);
        boolean hollowBullet = first.text().equals("o") && first.isMonospaced() && !second.isMonospaced();
        return Text.isBullet(first.text()) || hollowBullet || (!second.attached() && Text.isMarker(first.text()));
    }

    private static boolean startsWithNoteMark(Line line) {
        return line.first().size() < 0.9f * line.size()
                && line.first().baseline() < line.baseline() - 0.15f * line.size();
    }

    private static boolean endsInPageNumber(Line line) {
        Word last = line.last();
        return line.words.size() > 1
                && last.left() - line.words.get(line.words.size() - 2).right() > 2 * line.size()
                && last.order() < FormValues.FIRST_ORDER
                && last.text().matches("\\d{1,4}|[ivx]{1,5}");
    }

    private static boolean sameSize(Line a, Line b) {
        return Math.abs(a.size() - b.size()) < 0.07f * b.size();
    }

    /** The distance between the baselines of line {@code i} and the one above it, in ems. */
    private static float pitch(List<Line> stack, int i) {
        return (stack.get(i).baseline() - stack.get(i - 1).baseline())
                / Math.max(stack.get(i).size(), stack.get(i - 1).size());
    }

    /** The median pitch after lines that end in the middle of a sentence. */
    private static float usualPitch(List<List<Line>> stacks) {
        List<Float> pitches = new ArrayList<>();
        for (List<Line> stack : stacks) {
            for (int i = 1; i < stack.size(); i++) {
                if (stack.get(i - 1).isProse()
                        && sameSize(stack.get(i - 1), stack.get(i))
                        && !Text.endsSentence(stack.get(i - 1).text())) {
                    pitches.add(pitch(stack, i));
                }
            }
        }
        pitches.sort(null);
        return pitches.isEmpty() ? 1.3f : pitches.get((pitches.size() - 1) / 2);
    }
}
