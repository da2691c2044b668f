package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a table, found from its upright rules and from the gaps that run down through its rows. */
final class Columns {
    record Column(float left, float right) {
        float overlap(float from, float to) {
            return Math.min(right, to) - Math.max(left, from);
        }

        float center() {
            return (left + right) / 2;
        }
    }

    /** A phrase and the columns that it lies in, both included. */
    record Piece(Line phrase, int first, int last) {
        boolean spans() {
            return last > first;
        }
    }

    final List<Column> columns = new ArrayList<>();
    /** Whether any two columns have a rule between them. */
    final boolean ruled;

    private final Rules rules;

    Columns(List<List<Line>> rows, Rules rules) {
        this.rules = rules;
        Box text = Box.around(rows, Line::bounds);
        List<Float> edges = new ArrayList<>(List.of(text.left() - 1));
        for (Rules.Rule rule : rules.vertical()) {
            boolean inside = rule.position() > edges.get(edges.size() - 1) + 4 && rule.position() < text.right() - 2;
            // The side of a box to tick is no taller than a line of text.
            if (inside
                    && rule.length() > 1.1f * rows.get(0).get(0).size()
                    && rule.start() < text.bottom()
                    && rule.end() > text.top()) {
                edges.add(rule.position());
            }
        }
        edges.add(text.right() + 1);
        ruled = edges.size() > 2;
        for (int i = 1; i < edges.size(); i++) {
            addBetween(edges.get(i - 1), edges.get(i), rows);
        }
    }

    int count() {
        return columns.size();
    }

    /** Puts a row's phrases into columns. One that runs over a gutter is cut there if it has a wide enough gap. */
    List<Piece> place(List<Line> row) {
        List<Piece> pieces = new ArrayList<>();
        for (Line phrase : row) {
            Piece whole = place(phrase);
            List<Piece> parts = whole.spans()
                    ? phrase.split(this::straddleGutter).stream()
                            .map(this::place)
                            .toList()
                    : List.of(whole);
            pieces.addAll(parts.stream().anyMatch(Piece::spans) ? List.of(whole) : parts);
        }
        return pieces;
    }

    /** Whether a rule runs along the left side of {@code column} at the height {@code y}. */
    boolean hasRuleBefore(int column, float y) {
        return rules.separates(
                columns.get(column - 1).right() - 1, columns.get(column).left() + 4, y);
    }

    private Piece place(Line phrase) {
        float slack = Math.min(1.5f, phrase.box.width() / 3);
        int first = 0;
        while (first < count() - 1 && columns.get(first).right() < phrase.left() + slack) {
            first++;
        }
        int last = first;
        // Text that overflows its cell crosses a rule, and still belongs where it starts.
        while (last < count() - 1
                && columns.get(last + 1).left() < phrase.right() - slack
                && !hasRuleBefore(last + 1, phrase.box.centerY())) {
            last++;
        }
        if (first > 0 && columns.get(first).left() > phrase.right()) {
            // It stands in a gutter, as a short heading does over two columns.
            return new Piece(phrase, first - 1, first);
        }
        return new Piece(phrase, first, last);
    }

    private boolean straddleGutter(Word left, Word right) {
        float gap = right.left() - left.right();
        boolean clear = (gap > 0.42f * right.size() && !right.isMonospaced())
                || (gap > 0 && Text.isValue(left.text()) && Text.isValue(right.text()));
        for (int i = 1; i < count() && clear; i++) {
            if (left.right() <= columns.get(i).left() + 1
                    && right.left() >= columns.get(i - 1).right() - 1) {
                return true;
            }
        }
        return false;
    }

    private void addBetween(float left, float right, List<List<Line>> rows) {
        List<List<Line>> inside = rows.stream()
                .map(row -> row.stream()
                        .filter(phrase -> phrase.left() > left - 2
                                && phrase.right() < right + 2
                                && phrase.box.centerX() > left
                                && phrase.box.centerX() <= right)
                        .toList())
                .filter(row -> !row.isEmpty())
                .toList();
        if (inside.isEmpty()
                && rows.stream()
                        .flatMap(List::stream)
                        .noneMatch(phrase -> phrase.left() > left - 2 && phrase.left() < right - 2)) {
            return;
        }
        List<Column> found = fromGaps(inside);
        pairHeadingsWithValues(found, inside);
        mergeStrays(found, inside);
        float start = left;
        for (int i = 1; i < found.size(); i++) {
            if (!ruled || isWellSupported(found.get(i - 1).right(), found.get(i).left(), inside)) {
                columns.add(new Column(start, found.get(i - 1).right()));
                start = found.get(i).left();
            }
        }
        columns.add(new Column(start, right));
    }

    /** Takes the fullest rows first. Then a phrase that reaches over two of their columns can be told to span them. */
    private static List<Column> fromGaps(List<List<Line>> rows) {
        List<List<Line>> fullestFirst = new ArrayList<>(rows);
        Collections.reverse(fullestFirst);
        fullestFirst.sort(Comparator.comparingInt(row -> -row.size()));
        List<Column> found = new ArrayList<>();
        for (List<Line> row : fullestFirst) {
            for (Line phrase : row) {
                int first = 0;
                while (first < found.size() && found.get(first).right() < phrase.left()) {
                    first++;
                }
                if (first == found.size() || found.get(first).left() > phrase.right()) {
                    found.add(first, new Column(phrase.left(), phrase.right()));
                } else if (first + 1 == found.size() || found.get(first + 1).left() > phrase.right()) {
                    found.set(
                            first,
                            new Column(
                                    Math.min(found.get(first).left(), phrase.left()),
                                    Math.max(found.get(first).right(), phrase.right())));
                }
            }
        }
        return found;
    }

    /**
     * In wide columns, a heading at one side can be nearer to the next column's values than to its own at the other
     * side. So where lone headings and values take turns, they are paired by their order and not by their distance.
     */
    private static void pairHeadingsWithValues(List<Column> found, List<List<Line>> rows) {
        int headerLines = headerLines(rows);
        List<BitSet> filled = found.stream().map(column -> rowsIn(column, rows)).toList();
        for (int end = filled.size(); end > 0; ) {
            int start = end - 1;
            while (start > 0 && areHeadingAndValues(filled.get(start - 1), filled.get(start), headerLines)) {
                start--;
            }
            // The labels of the rows often have no heading.
            int first = start == 0 && end % 2 == 1 && filled.get(0).length() > headerLines ? 1 : start;
            if (end - first >= 4 && (end - first) % 2 == 0) {
                for (int right = end - 1; right > first; right -= 2) {
                    merge(found, right);
                }
            }
            end = start;
        }
    }

    private static boolean areHeadingAndValues(BitSet one, BitSet other, int headerLines) {
        return (one.length() <= headerLines) != (other.length() <= headerLines) && !one.intersects(other);
    }

    /**
     * Removes what only looks like a column: a heading that does not line up with its values, a heading between the two
     * columns that it spans, and a wide space in justified text.
     */
    private static void mergeStrays(List<Column> found, List<List<Line>> rows) {
        int headerLines = headerLines(rows);
        for (int i = found.size() - 1; i >= 0 && found.size() > 1; i--) {
            BitSet own = rowsIn(found.get(i), rows);
            BitSet before = i > 0 ? rowsIn(found.get(i - 1), rows) : own;
            BitSet after = i + 1 < found.size() ? rowsIn(found.get(i + 1), rows) : own;
            int firstRow = own.nextSetBit(0);
            if (i > 0
                    && own.cardinality() <= 2
                    && crossings(found.get(i - 1).right(), found.get(i).left(), rows) > own.cardinality() + 1) {
                merge(found, i);
            } else if (own.length() <= headerLines && rows.size() > 2 && firstRow >= 0) {
                boolean left = !before.intersects(own) && !hasNearerHeading(found, i, -1, rows);
                boolean right = !after.intersects(own) && !hasNearerHeading(found, i, 1, rows);
                boolean headedBelow = before.get(own.length())
                        && after.get(own.length())
                        && rows.get(own.length()).stream()
                                .noneMatch(phrase -> Text.isValue(phrase.text()) && !Text.isYear(phrase.text()));
                if (left && right && headedBelow) {
                    found.remove(i);
                } else if (left || right) {
                    boolean nearerLeft = left
                            && (!right
                                    || found.get(i).left() - found.get(i - 1).right()
                                            < found.get(i + 1).left()
                                                    - found.get(i).right());
                    merge(found, nearerLeft ? i : i + 1);
                }
            }
        }
    }

    /** The lines above the first number, if there are few, and otherwise two. */
    private static int headerLines(List<List<Line>> rows) {
        return IntStream.range(0, Math.min(rows.size(), 7))
                .filter(i -> rows.get(i).stream().anyMatch(phrase -> Text.isValue(phrase.text())))
                .map(i -> Math.max(2, i))
                .findFirst()
                .orElse(2);
    }

    /** Whether the values on one side of a heading are nearer to a lone heading on their other side. */
    private static boolean hasNearerHeading(List<Column> found, int heading, int side, List<List<Line>> rows) {
        int other = heading + 2 * side;
        if (other < 0 || other >= found.size() || rowsIn(found.get(other), rows).length() > headerLines(rows)) {
            return false;
        }
        Column values = found.get(heading + side);
        return found.get(other).overlap(values.left(), values.right())
                > found.get(heading).overlap(values.left(), values.right());
    }

    private static void merge(List<Column> found, int right) {
        found.set(
                right - 1,
                new Column(found.get(right - 1).left(), found.remove(right).right()));
    }

    private static BitSet rowsIn(Column column, List<List<Line>> rows) {
        BitSet filled = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            filled.set(
                    i,
                    rows.get(i).stream()
                            .anyMatch(phrase -> phrase.left() >= column.left() && phrase.right() <= column.right()));
        }
        return filled;
    }

    private static long crossings(float from, float to, List<List<Line>> rows) {
        return rows.stream()
                .flatMap(List::stream)
                .filter(phrase -> phrase.left() < from && phrase.right() > to)
                .count();
    }

    /** Between rules, a gap parts columns only if most rows have it. */
    private static boolean isWellSupported(float from, float to, List<List<Line>> rows) {
        long parted = rows.stream()
                .filter(row -> row.get(0).right() <= from + 1
                        && row.get(row.size() - 1).left() >= to - 1)
                .count();
        return parted >= Math.max(3, 0.55 * rows.size()) && crossings(from, to, rows) <= 1 + rows.size() / 8;
    }
}
