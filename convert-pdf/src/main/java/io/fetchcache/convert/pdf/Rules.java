package io.fetchcache.convert.pdf;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** The level and upright lines of a page: drawn lines and the edges of shaded areas, with those in line merged. */
record Rules(List<Rule> horizontal, List<Rule> vertical) {
    static final Rules NONE = new Rules(List.of(), List.of());
    /** A filled shape that is no thicker than this, in points, is a line. */
    static final float MAX_THICKNESS = 3;
    /** Lines that end this close to each other meet. */
    static final float TOLERANCE = 2.5f;

    private static final int MAX_FILLS_COMPARED = 200;
    private static final float MIN_LENGTH = 3;
    /** A page with more is a drawing. */
    private static final int MAX_RULES = 1_500;

    /** A line at {@code position} on one axis, which runs from {@code start} to {@code end} on the other. */
    record Rule(float position, float start, float end) {
        boolean covers(float point) {
            return point >= start && point <= end;
        }

        float length() {
            return end - start;
        }
    }

    static Rules of(Canvas canvas, Transform upright, List<Line> lines) {
        List<Rule> horizontal = new ArrayList<>();
        List<Rule> vertical = new ArrayList<>();
        canvas.strokes.forEach(stroke -> addLine(upright.apply(stroke), horizontal, vertical));
        Deque<Canvas.Fill> recent = new ArrayDeque<>();
        for (Canvas.Fill fill : canvas.fills) {
            Box box = upright.apply(fill.box());
            if (Math.min(box.width(), box.height()) <= MAX_THICKNESS) {
                addLine(box, horizontal, vertical);
            } else if (showsEdges(fill, recent, canvas.page) && !highlights(box, lines)) {
                horizontal.add(new Rule(box.top(), box.left(), box.right()));
                horizontal.add(new Rule(box.bottom(), box.left(), box.right()));
                vertical.add(new Rule(box.left(), box.top(), box.bottom()));
                vertical.add(new Rule(box.right(), box.top(), box.bottom()));
                recent.addFirst(fill);
                if (recent.size() > MAX_FILLS_COMPARED) {
                    recent.removeLast();
                }
            }
        }
        Rules rules = new Rules(merged(horizontal), merged(vertical));
        return rules.horizontal.size() + rules.vertical.size() > MAX_RULES ? NONE : rules;
    }

    Rules withoutUnderlines(List<Line> phrases) {
        return new Rules(
                horizontal.stream()
                        .filter(rule -> phrases.stream().noneMatch(phrase -> underlines(rule, phrase)))
                        .toList(),
                vertical);
    }

    /** The rules that reach into {@code area}. */
    Rules within(Box area) {
        Box near = area.grownBy(TOLERANCE);
        return new Rules(
                horizontal.stream()
                        .filter(rule -> near.touches(new Box(rule.start, rule.position, rule.end, rule.position)))
                        .toList(),
                vertical.stream()
                        .filter(rule -> near.touches(new Box(rule.position, rule.start, rule.position, rule.end)))
                        .toList());
    }

    /** Whether an upright rule passes between {@code from} and {@code to} at the height {@code y}. */
    boolean separates(float from, float to, float y) {
        for (Rule rule : vertical) {
            if (rule.position >= from && rule.position <= to && rule.covers(y)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a level rule passes between {@code top} and {@code bottom} at {@code x}. */
    boolean divides(float top, float bottom, float x) {
        for (Rule rule : horizontal) {
            if (rule.position >= top && rule.position <= bottom && rule.covers(x)) {
                return true;
            }
        }
        return false;
    }

    /** Word processors shade a cell and then each line in it, in the same colour. */
    private static boolean showsEdges(Canvas.Fill fill, Deque<Canvas.Fill> recent, Box page) {
        return !Canvas.isWhite(fill.color())
                && fill.box().width() * fill.box().height() < 0.7f * page.width() * page.height()
                && recent.stream()
                        .noneMatch(under -> under.color() == fill.color()
                                && under.box().grownBy(1).contains(fill.box()));
    }

    /** Whether a shaded area starts and ends with words of one line, as a marker pen's does. */
    private static boolean highlights(Box fill, List<Line> lines) {
        return fill.height() < 30
                && lines.stream()
                        .limit(MAX_RULES)
                        .anyMatch(line -> fill.contains(fill.centerX(), line.baseline())
                                && fill.height() < 1.6f * line.size()
                                && line.words.stream().anyMatch(word -> Math.abs(word.left() - fill.left()) < 1)
                                && line.words.stream()
                                        .anyMatch(word -> Math.abs(word.right() - fill.right()) < 0.35f * word.size()));
    }

    private static void addLine(Box line, List<Rule> horizontal, List<Rule> vertical) {
        if (line.width() >= line.height()) {
            horizontal.add(new Rule(line.centerY(), line.left(), line.right()));
        } else {
            vertical.add(new Rule(line.centerX(), line.top(), line.bottom()));
        }
    }

    private static List<Rule> merged(List<Rule> pieces) {
        pieces.sort(Comparator.comparingDouble(Rule::position));
        List<Rule> merged = new ArrayList<>();
        int first = 0;
        for (int i = 1; i <= pieces.size(); i++) {
            if (i == pieces.size()
                    || pieces.get(i).position - pieces.get(i - 1).position > 1.2f
                    || pieces.get(i).position - pieces.get(first).position > 2 * TOLERANCE) {
                mergeInLine(pieces.subList(first, i), merged);
                first = i;
            }
        }
        merged.removeIf(rule -> rule.length() < MIN_LENGTH);
        return merged;
    }

    private static void mergeInLine(List<Rule> inLine, List<Rule> merged) {
        float position = inLine.get(inLine.size() / 2).position;
        inLine.sort(Comparator.comparingDouble(Rule::start));
        float start = inLine.get(0).start;
        float end = start;
        for (Rule piece : inLine) {
            if (piece.start > end + TOLERANCE) {
                merged.add(new Rule(position, start, end));
                start = piece.start;
            }
            end = Math.max(end, piece.end);
        }
        merged.add(new Rule(position, start, end));
    }

    private static boolean underlines(Rule rule, Line phrase) {
        float drop = (rule.position - phrase.baseline()) / phrase.size();
        return drop > -0.5f
                && drop < 0.3f
                && rule.start > phrase.left() - 1
                && rule.end < phrase.right() + 0.35f * phrase.size();
    }
}
