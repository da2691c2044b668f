package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds tables that have no rules: runs of rows whose gaps line up. */
final class AlignedRows {
    /** The most space between two rows, in ems. */
    private static final float MAX_GAP = 2.2f;
    /** When drawing goes on this many ems higher up and further right, a new column of the page has begun. */
    private static final float MIN_COLUMN_HEIGHT = 9;

    private AlignedRows() {}

    /** Parts phrases that are in the order of drawing by the column of the page that they were drawn in. */
    static List<List<Line>> pageColumns(List<Line> phrases) {
        List<List<Line>> columns = new ArrayList<>();
        Line last = null;
        for (Line phrase : phrases) {
            boolean jumps = last == null
                    || (last.baseline() - phrase.baseline() > MIN_COLUMN_HEIGHT * last.size()
                            && phrase.order < FormValues.FIRST_ORDER);
            if (jumps) {
                columns.add(new ArrayList<>());
            }
            columns.get(columns.size() - 1).add(phrase);
            last = phrase;
        }
        return columns;
    }

    /** The phrases of each run of rows that may be a table. */
    static List<List<Line>> runs(List<Line> phrases) {
        List<List<Line>> levels = levels(phrases);
        List<List<Line>> rows = levels.stream().map(AlignedRows::cells).toList();
        List<List<Line>> runs = new ArrayList<>();
        int start = 0;
        while (start < rows.size()) {
            int end = isParted(rows.get(start)) ? end(rows, levels, start) : start + 1;
            if (end - start > 1) {
                runs.add(withWrappedLines(levels, start, end));
            }
            start = end;
        }
        return runs;
    }

    /** Groups the rows that overlap, as they do when one cell has two lines and the next is centred beside them. */
    private static List<List<Line>> levels(List<Line> phrases) {
        List<List<Line>> levels = new ArrayList<>();
        Line above = null;
        for (List<Line> row : Line.rows(phrases)) {
            if (above == null
                    || row.get(0).box.overlapY(above.box)
                            < 0.2f * Math.min(above.size(), row.get(0).size())) {
                levels.add(new ArrayList<>());
            }
            levels.get(levels.size() - 1).addAll(row);
            above = row.get(0);
        }
        return levels;
    }

    /** A level's phrases from left to right, with those that are under one another joined. */
    private static List<Line> cells(List<Line> level) {
        List<Line> cells = new ArrayList<>();
        Phrases.joinWhile(
                level.stream().sorted(Comparator.comparingDouble(Line::left)).toList(),
                (left, right) -> left.box.overlapX(right.box) > 0,
                cells);
        return cells;
    }

    /** The first and last rows may have lines that stand alone. They were drawn between the table's other cells. */
    private static List<Line> withWrappedLines(List<List<Line>> levels, int start, int end) {
        List<Line> run = new ArrayList<>();
        levels.subList(start, end).forEach(run::addAll);
        int first = levels.get(start).stream()
                .mapToInt(phrase -> phrase.order)
                .min()
                .orElseThrow();
        int last = levels.get(end - 1).stream()
                .mapToInt(phrase -> phrase.order)
                .max()
                .orElseThrow();
        Predicate<List<Line>> drawnBetween =
                level -> level.stream().allMatch(phrase -> phrase.order > first && phrase.order < last);
        for (int i = start - 1; i >= 0 && drawnBetween.test(levels.get(i)); i--) {
            run.addAll(levels.get(i));
        }
        for (int i = end; i < levels.size() && drawnBetween.test(levels.get(i)); i++) {
            run.addAll(levels.get(i));
        }
        return run;
    }

    private static int end(List<List<Line>> rows, List<List<Line>> levels, int start) {
        List<Line> fullest = rows.get(start);
        List<Line> latest = fullest;
        int end = start + 1;
        for (int i = start + 1; i < rows.size(); i++) {
            List<Line> row = rows.get(i);
            Line first = row.get(0);
            float gap = (Line.bounds(levels.get(i)).top()
                            - Line.bounds(levels.get(i - 1)).bottom())
                    / first.size();
            boolean roomy = gap < 2 * MAX_GAP && row.size() > 2 && row.size() == latest.size() && linesUp(row, latest);
            if ((gap > MAX_GAP && !roomy)
                    || Text.isCaption(first.text())
                    || latest.stream()
                            .allMatch(cell -> row.stream()
                                    .allMatch(own -> Math.abs(own.size() - cell.size()) > 0.25f * own.size()))) {
                break;
            }
            if (isParted(row) && (sharesGaps(row, latest) || sharesGaps(row, fullest))) {
                latest = row;
                fullest = row.size() >= fullest.size() ? row : fullest;
                end = i + 1;
            } else if (Line.join(row).left() > fullest.get(0).right() && isUnderOneCell(Line.join(row), fullest)) {
                end = end == i && gap < 0.8f ? i + 1 : end;
            } else if (i + 1 < rows.size() && fullest.size() == 2 && isLongTerm(row, rows.get(i + 1), fullest)) {
                end = i + 1;
            } else if (isParted(row)
                    || Line.join(row).right() > fullest.get(1).left() - 0.3f * first.size()
                    || i - end >= 3) {
                break;
            } else if (end == i && gap < 0.5f && Text.startsInLowerCase(first.text())) {
                end = i + 1;
            }
        }
        return end;
    }

    private static boolean linesUp(List<Line> row, List<Line> other) {
        return IntStream.range(0, row.size()).allMatch(i -> {
            Box a = row.get(i).box;
            Box b = other.get(i).box;
            return Math.abs(a.left() - b.left()) < 1
                    || Math.abs(a.right() - b.right()) < 1
                    || Math.abs(a.centerX() - b.centerX()) < 1;
        });
    }

    /** A term that is too long for its column has its description on the next line. */
    private static boolean isLongTerm(List<Line> row, List<Line> next, List<Line> model) {
        return row.size() == 1
                && !row.get(0).isProse()
                && Math.abs(row.get(0).left() - model.get(0).left()) < 1
                && Math.abs(next.get(0).left() - model.get(1).left()) < 1;
    }

    private static boolean isUnderOneCell(Line line, List<Line> row) {
        return row.stream().filter(cell -> cell.box.overlapX(line.box) > 0).count() <= 1;
    }

    /** Whether a row has several cells. A list item, an entry with leaders and loosely justified text do not. */
    private static boolean isParted(List<Line> row) {
        if (row.size() < 2
                || (row.size() == 2
                        && Text.isMarker(row.get(0).text())
                        && row.get(0).text().length() > (row.get(1).isProse() ? 0 : 1))) {
            return false;
        }
        long values =
                row.stream().skip(1).filter(cell -> Text.isValue(cell.text())).count();
        return !(Text.hasLeader(Line.join(row).text()) && values < 2) && !isJustified(row);
    }

    /** The spaces of a justified line are all equal. */
    private static boolean isJustified(List<Line> row) {
        float space = row.get(1).left() - row.get(0).right();
        float em = row.get(0).size();
        return row.size() > 2
                && space < 2.2f * em
                && IntStream.range(2, row.size())
                                .filter(i -> Math.abs(row.get(i).left()
                                                - row.get(i - 1).right()
                                                - space)
                                        > 0.03f * em)
                                .count()
                        <= (row.size() - 2) / 3
                && row.stream()
                                .filter(cell -> Text.startsInLowerCase(cell.text())
                                        || cell.text().endsWith(","))
                                .count()
                        > 0.6 * row.size();
    }

    /** Whether most gaps of the row with fewer of them are also gaps of the other. */
    private static boolean sharesGaps(List<Line> a, List<Line> b) {
        List<Line> fewer = a.size() <= b.size() ? a : b;
        List<Line> more = a.size() <= b.size() ? b : a;
        int shared = 0;
        int j = 1;
        for (int i = 1; i < fewer.size(); i++) {
            while (j < more.size() - 1 && more.get(j).left() < fewer.get(i - 1).right() + 1) {
                j++;
            }
            float overlap = Math.min(fewer.get(i).left(), more.get(j).left())
                    - Math.max(fewer.get(i - 1).right(), more.get(j - 1).right());
            shared += overlap > 0.2f * fewer.get(i).size() ? 1 : 0;
        }
        return shared > 0.6f * (fewer.size() - 1);
    }
}
