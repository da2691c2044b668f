package io.fetchcache.excerpt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Lists the sections of a document with their offsets and sizes, in a bounded number of characters. */
final class Outline {
    private static final String BY_POSITION = "\n\n[The text in parts of equal size:]\n";
    private static final int MIN_HEADINGS = 4;
    private static final int MAX_PARTS = 30;
    private static final int MIN_PART_CHARS = 2000;
    private static final int PART_TITLE_CHARS = 60;
    private static final int PART_LINE_CHARS = PART_TITLE_CHARS + 50;
    /** Room for the line that says how many headings were left out. */
    private static final int NOTE_CHARS = 130;

    private final DocumentView view;
    private final Range scope;

    /** The outline of the sections that start in {@code scope}. */
    Outline(DocumentView view, Range scope) {
        this.view = view;
        this.scope = scope;
    }

    /** The highest levels that fit. If even the first does not, it lists that in order and says where to go on. */
    String full(int maxChars) {
        List<Heading> ranked = ranked();
        if (ranked.size() < 2) {
            return parts(maxChars);
        }
        if (fitting(ranked, maxChars).size() == ranked.size()) {
            // A thread has hardly any headings, however long it is.
            boolean tooFew = ranked.size() < MIN_HEADINGS && scope.length() > MIN_HEADINGS * MIN_PART_CHARS;
            String headings = lines(ranked);
            return tooFew
                    ? headings + BY_POSITION + parts(maxChars - headings.length() - BY_POSITION.length())
                    : headings;
        }
        List<Heading> shown = fitting(ranked, maxChars - NOTE_CHARS);
        int level = ranked.get(shown.size()).level();
        List<Heading> above =
                shown.stream().filter(heading -> heading.level() < level).toList();
        if (above.size() < 2) {
            List<Heading> inOrder = ranked.stream()
                    .filter(heading -> heading.level() <= level)
                    .sorted(Comparator.comparingInt(Heading::start))
                    .toList();
            List<Heading> listed = fitting(inOrder, maxChars - NOTE_CHARS);
            return listed.size() == inOrder.size()
                    ? lines(listed)
                    : lines(listed) + "\n\n[" + (inOrder.size() - listed.size())
                            + " more at this level. To list them, pass outline=true and start_char="
                            + inOrder.get(listed.size()).start() + ".]";
        }
        // A few of many terms would only look like the whole list.
        List<Heading> listed = level == Heading.TERM_LEVEL ? above : shown;
        return lines(listed) + "\n\n[" + (ranked.size() - listed.size())
                + " smaller sections are not listed. To list those under one heading, pass it as section, with outline=true.]";
    }

    /** The highest and longest sections that fit. Its cost does not grow with the number of headings that are left out. */
    String brief(int maxChars) {
        List<Heading> shown = fitting(view.layout().headingsByRank(), maxChars);
        return shown.size() < 2 ? parts(maxChars) : lines(shown);
    }

    private List<Heading> ranked() {
        return view.layout().headingsByRank().stream()
                .filter(heading -> scope.contains(heading.start()))
                .toList();
    }

    private List<Heading> fitting(List<Heading> headings, int maxChars) {
        List<Heading> fit = new ArrayList<>();
        int room = maxChars;
        for (Heading heading : headings) {
            if (scope.contains(heading.start())) {
                room -= line(heading).length() + 1;
                if (room < 0) {
                    break;
                }
                fit.add(heading);
            }
        }
        return fit;
    }

    private String lines(List<Heading> headings) {
        return headings.stream()
                .sorted(Comparator.comparingInt(Heading::start))
                .map(this::line)
                .collect(Collectors.joining("\n"));
    }

    private String line(Heading heading) {
        int depth = 0;
        for (Heading above = heading.parent(); above != null && scope.contains(above.start()); above = above.parent()) {
            depth++;
        }
        return "  ".repeat(depth) + line(heading.shortTitle(), heading.section());
    }

    private static String line(String title, Range range) {
        return "- " + title + " (start_char=" + range.start() + ", " + range.length() + " chars)";
    }

    /** A text without headings is listed as parts of about equal size, each by its page and first words. */
    private String parts(int maxChars) {
        int count = Math.min(Math.min(MAX_PARTS, maxChars / PART_LINE_CHARS), 1 + scope.length() / MIN_PART_CHARS);
        NavigableMap<Integer, String> pages = view.pages();
        NavigableMap<Integer, String> titles = new TreeMap<>();
        for (int i = 0; i < count && scope.length() > 0; i++) {
            int offset = scope.start() + (int) ((long) scope.length() * i / count);
            Map.Entry<Integer, String> page = pages.floorEntry(offset);
            Block block = view.layout().blockAt(offset);
            int boundary = page != null ? page.getKey() : block != null ? block.start() : offset;
            int start = boundary < scope.start() || titles.containsKey(boundary) ? offset : boundary;
            String words =
                    view.plainText(view.layout().links().limit(new Range(start, scope.end()), 2 * PART_TITLE_CHARS));
            titles.put(
                    start,
                    PlainText.shorten(
                            (page == null ? "" : page.getValue() + ": ")
                                    + (words.startsWith("- ") ? words.substring(2) : words),
                            PART_TITLE_CHARS));
        }
        return titles.entrySet().stream()
                .map(part -> {
                    Integer next = titles.higherKey(part.getKey());
                    return line(part.getValue(), new Range(part.getKey(), next == null ? scope.end() : next));
                })
                .collect(Collectors.joining("\n"));
    }

    /** One line for each of {@code headings}, in their order. */
    static String list(List<Heading> headings) {
        return headings.stream()
                .map(heading -> line(heading.shortTitle(), heading.section()))
                .collect(Collectors.joining("\n"));
    }
}
