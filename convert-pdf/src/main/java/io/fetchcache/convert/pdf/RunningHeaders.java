package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the headers, footers and page numbers that repeat from page to page. A row counts as one only if it stands apart
 * at the edge of the page, and nearby pages have the same text there, or a number that goes up with the page.
 */
final class RunningHeaders {
    /** How many pages before and after a page are compared with it. */
    static final int REACH = 4;

    private static final int MAX_ROWS = 3;
    /** The share of the page's height, at the top and at the bottom, in which they are looked for. */
    private static final float MARGIN = 0.2f;

    private static final Pattern NUMBER = Pattern.compile("(?<![\\d.,])\\d{1,5}(?![.,]?\\d)|\\b[ivxl]{1,7}\\b");
    /** Invoices and tickets are numbered one to a page too, and their numbers must stay. */
    private static final Pattern SERIAL_LABEL = Pattern.compile(
            "(?i)(?<!page.?)(?:#|\\b(?:no|nr|number|id|invoice|order|ticket|question|exercise)\\.?:?) ?$");

    private static final Pattern PAGE_LABEL = Pattern.compile(
            "(?iu)\\W*(?:(?:page|p|seite|página|pagina)\\W*)?(?:(?:of|von|de|sur|di)\\W*\\d*|\\d*)\\W*");

    /**
     * A row at the edge of a page.
     *
     * @param readings for each number in the row, that number less the page's, and the row's other text
     */
    record Candidate(List<Line> row, float y, float size, String text, Map<Integer, String> readings) {}

    private final Set<String> seen = new HashSet<>();

    static List<Candidate> candidates(Page page) {
        List<List<Line>> rows = Line.rows(page.phrases());
        List<Candidate> candidates = new ArrayList<>();
        addEdge(rows, page, candidates);
        Collections.reverse(rows);
        addEdge(rows, page, candidates);
        return candidates;
    }

    /**
     * Takes the running rows out of {@code page}.
     *
     * @param nearby the candidates of each nearby page
     * @return those rows whose text has not been seen before, which are worth reading once
     */
    List<Line> remove(Page page, List<Candidate> own, List<List<Candidate>> nearby) {
        List<Line> firstSeen = new ArrayList<>();
        float bodySize = medianSize(page.phrases());
        for (Candidate candidate : own) {
            int needed = nearby.size() <= 3 ? 1 : 2;
            Optional<String> text = repeatedText(candidate, nearby, needed);
            boolean title = candidate.size() > 1.25f * bodySize
                    && candidate.size() > 12.5f
                    && Text.letters(candidate.text()) > 0;
            if (text.isPresent() && !title && page.phrases().removeAll(new HashSet<>(candidate.row()))) {
                boolean unseen = seen.addAll(candidate.row().stream()
                        .map(phrase -> Text.key(phrase.text().replaceAll("\\d", "")))
                        .toList());
                if (unseen && !PAGE_LABEL.matcher(text.get()).matches()) {
                    firstSeen.add(Line.join(candidate.row()));
                }
            }
        }
        return firstSeen;
    }

    /** The text of a running row without its page number, or nothing if the row does not run. */
    private static Optional<String> repeatedText(Candidate candidate, List<List<Candidate>> nearby, int needed) {
        List<Candidate> level = nearby.stream()
                .flatMap(List::stream)
                .filter(other -> Math.abs(other.y() - candidate.y()) < 0.5f * candidate.size()
                        && Math.abs(other.size() - candidate.size()) < 1)
                .toList();
        for (Map.Entry<Integer, String> reading : candidate.readings().entrySet()) {
            String rest = reading.getValue();
            boolean bareNumber = PAGE_LABEL.matcher(rest).matches();
            // The page number of a chapter's first page often stands elsewhere than on the others.
            Stream<Candidate> peers = bareNumber ? nearby.stream().flatMap(List::stream) : level.stream();
            boolean numberApart = candidate.row().size() > 1
                    && candidate.row().size() < 4
                    && candidate.row().stream()
                            .anyMatch(phrase -> NUMBER.matcher(phrase.text()).matches());
            long matches = peers.map(other -> other.readings().get(reading.getKey()))
                    .filter(other -> other != null && (bareNumber || other.equals(rest) || numberApart))
                    .count();
            if (matches >= needed) {
                // Text that changes from page to page names the section, which has a heading of its own.
                long same = level.stream()
                        .filter(other -> rest.equals(other.readings().get(reading.getKey())))
                        .count();
                return Optional.of(numberApart && 2 * same < nearby.size() ? "" : rest);
            }
        }
        return level.stream()
                                        .filter(other -> other.text().equals(candidate.text()))
                                        .count()
                                >= needed
                        && !Text.isValue(candidate.text())
                ? Optional.of(candidate.text())
                : Optional.empty();
    }

    /** Adds the first rows, down to the last of them that is followed by a clear gap. */
    private static void addEdge(List<List<Line>> rows, Page page, List<Candidate> candidates) {
        float margin = MARGIN * page.box().height();
        int added = 0;
        for (int i = 0; i < Math.min(MAX_ROWS, rows.size()); i++) {
            Box box = Line.bounds(rows.get(i));
            boolean atEdge = box.bottom() < page.box().top() + margin
                    || box.top() > page.box().bottom() - margin;
            if (!atEdge
                    || rows.get(i).size() > 4
                    || (i + 1 < rows.size() && areTableRows(rows.get(i), rows.get(i + 1)))) {
                return;
            }
            boolean smaller = i + 1 < rows.size()
                    && rows.get(i).get(0).size()
                            < 0.85f * rows.get(i + 1).get(0).size();
            if (i + 1 == rows.size()
                    || -box.overlapY(Line.bounds(rows.get(i + 1))) > (smaller ? 0.3f : 0.9f) * box.height()) {
                for (; added <= i; added++) {
                    candidates.add(candidate(rows.get(added), page.number()));
                }
                if (i + 1 < rows.size() && -box.overlapY(Line.bounds(rows.get(i + 1))) > 1.2f * box.height()) {
                    // What follows the margin's own gap is the body, however much it repeats.
                    return;
                }
            }
        }
    }

    /** A table's header repeats at the top of each page too, but the table needs it. */
    private static boolean areTableRows(List<Line> row, List<Line> next) {
        return row.size() > 1
                && next.size() > 1
                && Math.abs(next.size() - row.size()) <= 1
                && row.get(0).size() > 0.85f * next.get(0).size()
                && !next.get(0).isProse()
                && -row.get(0).box.overlapY(next.get(0).box) < 1.8f * row.get(0).size();
    }

    private static Candidate candidate(List<Line> row, int pageNumber) {
        Line line = Line.join(row);
        String text = line.text();
        Map<Integer, String> readings = new LinkedHashMap<>();
        Matcher number = NUMBER.matcher(text);
        while (text.length() < 300 && number.find()) {
            String before = text.substring(0, number.start());
            if (!SERIAL_LABEL.matcher(before).find()) {
                readings.putIfAbsent(value(number.group()) - pageNumber, before + text.substring(number.end()));
            }
        }
        return new Candidate(row, line.baseline(), line.size(), text, readings);
    }

    private static int value(String number) {
        if (Character.isDigit(number.charAt(0))) {
            return Integer.parseInt(number);
        }
        int[] digits = {1, 5, 10, 50};
        int value = 0;
        int largest = 0;
        for (int i = number.length() - 1; i >= 0; i--) {
            int digit = digits["ivxl".indexOf(number.charAt(i))];
            value += digit < largest ? -digit : digit;
            largest = Math.max(largest, digit);
        }
        return value;
    }

    private static float medianSize(List<Line> phrases) {
        return (float) phrases.stream()
                .mapToDouble(Line::size)
                .sorted()
                .skip(phrases.size() / 2)
                .findFirst()
                .orElse(0);
    }
}
