package io.fetchcache.convert.pdf;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Recognises what has rows and columns and yet is no table. */
final class TableShapes {

    private TableShapes() {}

    static boolean isCode(List<Line> phrases) {
        return phrases.stream()
                        .filter(phrase -> (phrase.first().isMonospaced() && phrase.share(Word::isMonospaced) > 0.8f)
                                || phrase.text().startsWith("#")
                                || isLineNumber(phrase, phrases.get(phrases.size() - 1)))
                        .count()
                > 0.9 * phrases.size();
    }

    private static boolean isLineNumber(Line phrase, Line code) {
        return Text.isValue(phrase.first().text())
                && phrase.first().size() < 0.9f * code.last().size()
                && code.last().isMonospaced();
    }

    static boolean isFormula(List<Line> phrases) {
        long withSigns = phrases.stream()
                .filter(phrase -> !phrase.isProse()
                        && !Text.isValue(phrase.text())
                        && (phrase.text().contains("=") || phrase.words.stream().anyMatch(Word::isMath)))
                .count();
        long words = phrases.stream()
                .filter(phrase -> phrase.words.stream().anyMatch(word -> Text.letters(word.text()) > 3))
                .count();
        return withSigns > 0.35 * phrases.size() && words < 0.3 * phrases.size();
    }

    /** Titles, each with a page number that is no lower than the one before. */
    static boolean isContents(CellGrid grid) {
        int last = grid.columns.count() - 1;
        List<String> pages = grid.rows.stream()
                .map(row -> row.at(last))
                .filter(Objects::nonNull)
                .map(Line::text)
                .toList();
        if (last > 2
                || grid.valueColumns() > last
                || pages.size() < 3
                || !pages.stream().allMatch(text -> text.matches("\\d{1,4}|[ivxl]+"))) {
            return false;
        }
        int[] numbers = pages.stream()
                .filter(text -> Character.isDigit(text.charAt(0)))
                .mapToInt(Integer::parseInt)
                .toArray();
        return IntStream.range(1, numbers.length).allMatch(i -> numbers[i] >= numbers[i - 1]);
    }

    /** The authors of a paper, each with an institute and an address under the name. */
    static boolean isAuthors(CellGrid grid) {
        List<Columns.Piece> pieces =
                grid.rows.stream().flatMap(row -> row.pieces.stream()).toList();
        return grid.valueColumns() == 0
                && pieces.stream()
                                .filter(piece -> piece.phrase().text().matches("\\S+@\\S+\\.\\w+"))
                                .map(Columns.Piece::first)
                                .distinct()
                                .count()
                        > 1;
    }

    /** Numbered items, notes or headings. */
    static boolean isList(CellGrid grid) {
        return grid.columns.count() == 2
                && grid.valueColumns() < 2
                && grid.rows.stream()
                        .map(row -> row.pieces.get(0))
                        .filter(piece -> piece.first() == 0)
                        .allMatch(piece -> piece.spans()
                                || Text.isMarker(piece.phrase().first().text())
                                || piece.phrase()
                                        .text()
                                        .matches("[\\d.]{1,3}|\\d+(\\.\\d+)+\\.?|[A-Z]\\.|\\W|o|\\[.*]"));
    }

    /** Every column is made of long lines that run on. */
    static boolean isColumnsOfProse(CellGrid grid) {
        List<Columns.Piece> pieces =
                grid.rows.stream().flatMap(row -> row.pieces.stream()).toList();
        return IntStream.range(0, grid.columns.count()).allMatch(column -> {
            List<Line> own = pieces.stream()
                    .filter(piece -> piece.first() == column)
                    .map(Columns.Piece::phrase)
                    .toList();
            return own.stream().filter(Line::isProse).count() >= 0.5 * own.size();
        });
    }

    /** Narrow justified text has wide spaces, which can line up by chance. All of a line's spaces are then equal. */
    static boolean isJustifiedText(List<List<Line>> lines) {
        long loose = lines.stream()
                .filter(row -> row.size() > 1)
                .filter(row -> IntStream.range(1, row.size())
                                .allMatch(
                                        i -> row.get(i).left() - row.get(i - 1).right()
                                                        < 2.5f * row.get(i).size()
                                                && !Text.isValue(row.get(i).text()))
                        && row.stream()
                                        .filter(phrase ->
                                                Text.startsInLowerCase(phrase.text()) && phrase.words.size() <= 2)
                                        .count()
                                >= 0.5 * row.size())
                .count();
        Box bounds = Box.around(lines, Line::bounds);
        long flush = lines.stream()
                .filter(row -> Line.bounds(row).right() > bounds.right() - 1.5f)
                .count();
        return loose > 0.6 * lines.stream().filter(row -> row.size() > 1).count() && flush >= lines.size() - 1;
    }

    /** A chart has gridlines and bars with little text between them. */
    static boolean isChart(CellGrid grid, Rules rules) {
        long levels =
                rules.horizontal().stream().map(Rules.Rule::position).distinct().count();
        int bands = grid.bands();
        long headed = grid.rows.get(0).pieces.stream()
                .map(Columns.Piece::first)
                .distinct()
                .count();
        boolean labelled =
                grid.rows.stream().filter(Rows.Row::startsInFirstColumn).count() >= 0.7 * grid.rows.size()
                        && bands >= 0.6 * (levels - 1)
                        && grid.columns.ruled;
        boolean blankForm = headed >= Math.max(2, grid.columns.count() - 1)
                && (labelled
                        || grid.rows.get(0).pieces.stream()
                                .noneMatch(piece -> Text.isValue(piece.phrase().text())));
        return !blankForm
                && (grid.density() < 0.25f
                        || (grid.density() < 0.6f
                                && (levels > 1.5 * bands + 2 || grid.fullRows() < 0.6 * grid.rows.size())));
    }

    /** Whether the whole of the first column was drawn before any of the last. */
    static boolean isDrawnByColumn(CellGrid grid) {
        List<Columns.Piece> pieces =
                grid.rows.stream().skip(1).flatMap(row -> row.pieces.stream()).toList();
        boolean firstIsWhole = false;
        for (int column = 0; column < grid.columns.count() && !firstIsWhole; column++) {
            int own = column;
            int[] orders = pieces.stream()
                    .filter(piece -> piece.first() == own)
                    .mapToInt(piece -> piece.phrase().order)
                    .sorted()
                    .toArray();
            firstIsWhole = orders.length > 2
                    && pieces.stream()
                            .noneMatch(piece -> piece.first() != own
                                    && piece.phrase().order > orders[0]
                                    && piece.phrase().order < orders[orders.length - 1]);
        }
        return firstIsWhole;
    }
}
