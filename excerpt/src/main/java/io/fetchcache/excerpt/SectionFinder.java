package io.fetchcache.excerpt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.Text;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the sections that a name means. It tries the surest readings of the name first. For one request. */
final class SectionFinder {
    private static final int MAX_MATCHES = 50;

    private static final Pattern PAGES =
            Pattern.compile("(?i)(?:pages?|pp?\\.)[\\s=:-]*(\\d{1,9})(?:\\s*[-–]\\s*(\\d{1,9}))?(?:&.*)?");
    private static final Pattern LINES = Pattern.compile("(.*?-)??L(\\d{1,9})(?:C\\d+)?(?:-L?(\\d{1,9})(?:C\\d+)?)?");
    private static final Pattern LEADING_MARKS = Pattern.compile("^#*\\s*(?:nameddest=)?");
    /** A heading's number, as in "3.4", "§3.4", "Chapter IV" and an RFC's anchor "section-3.4". */
    private static final Pattern NUMBER =
            Pattern.compile("(?i:(?:section|sec\\.|chapter|appendix|article|part|§)[\\s-]*)?"
                    + "((?:\\d{1,3}|[IVXLC]{2,8}|[A-Z])(?:\\.\\d{1,3}){0,8})[.:)]?(?:\\s+|$)");

    private static final Pattern REPEAT_NUMBER = Pattern.compile("(.+)-(\\d{1,4})");
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_.:$-]+");

    private final Text text;
    private final Anchors anchors;
    private final List<Heading> headings;
    private final SectionBounds bounds;

    SectionFinder(DocumentView view) {
        this.text = view.document().text();
        this.anchors = view.document().anchors();
        this.headings = view.layout().headings();
        this.bounds = new SectionBounds(view);
    }

    /** The sections that have this anchor, page, lines or heading, in document order. */
    List<Range> named(String given) {
        String name = LEADING_MARKS.matcher(percentDecoded(given).strip()).replaceFirst("");
        return firstFound(Stream.of(
                () -> pages(name),
                () -> lines(name),
                () -> anchors(anchor -> anchor.equals(given) || anchor.equals(name)),
                // GitHub puts a prefix on the ids in a README, and leaves it out of the links to them.
                () -> anchors(("user-content-" + name)::equals),
                () -> headings(heading -> heading.title().equals(name)),
                () -> headings(heading -> heading.title().equalsIgnoreCase(name)),
                () -> anchors(name::equalsIgnoreCase),
                () -> underPath(name),
                () -> numbered(name),
                () -> repeatedHeading(name),
                () -> writtenAnchor(name)));
    }

    /** Like {@link #named}, but the name may be only a part of a title: its words, a function's name or a version. */
    List<Range> meant(String given) {
        String name = given.strip().replace("`", "").replace("()", "");
        String key = PlainText.key(name);
        if (key.isEmpty()) {
            return named(given);
        }
        return firstFound(Stream.of(
                // Whoever types "2" means the second chapter, and not a footnote that has this anchor.
                () -> numbered(name),
                () -> named(given),
                () -> headings(heading ->
                        heading.key().endsWith(key) && keyWithoutNumber(heading).equals(key)),
                () -> headings(heading -> heading.key().contains(key) && declares(heading, name)),
                () -> anchors(anchor -> endsWithName(anchor, name)),
                () -> ofVersion(name)));
    }

    /** The headings whose titles look most like {@code name}, the likeliest first. */
    List<Heading> nearest(String name, int count) {
        record Candidate(Heading heading, double similarity) {}
        Set<String> wanted = letterPairs(PlainText.key(name));
        return headings.stream()
                .map(heading -> {
                    Set<String> pairs = letterPairs(heading.key());
                    double size = pairs.size() + 3.0 * wanted.size();
                    pairs.retainAll(wanted);
                    return new Candidate(heading, pairs.size() / size);
                })
                .filter(candidate -> candidate.similarity > 0)
                .sorted(Comparator.comparingDouble(Candidate::similarity).reversed())
                .limit(count)
                .map(Candidate::heading)
                .toList();
    }

    private static List<Range> firstFound(Stream<Supplier<List<Range>>> attempts) {
        return attempts.map(Supplier::get)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private List<Range> pages(String name) {
        Matcher pages = PAGES.matcher(name);
        return pages.matches()
                ? bounds.ofPages(first(pages), last(pages)).stream().toList()
                : List.of();
    }

    private List<Range> lines(String name) {
        Matcher lines = LINES.matcher(name);
        return lines.matches()
                ? bounds.ofLines(Objects.toString(lines.group(1), ""), first(lines), last(lines)).stream()
                        .toList()
                : List.of();
    }

    /** In both patterns, the last two groups are the ends of a range. */
    private static int first(Matcher numbers) {
        return Integer.parseInt(numbers.group(numbers.groupCount() - 1));
    }

    private static int last(Matcher numbers) {
        String last = numbers.group(numbers.groupCount());
        return last == null ? first(numbers) : Math.max(first(numbers), Integer.parseInt(last));
    }

    private List<Range> anchors(Predicate<String> test) {
        List<Integer> offsets = new ArrayList<>();
        anchors.forEach((anchor, offset) -> {
            if (test.test(anchor)) {
                offsets.add(offset);
            }
        });
        return offsets.stream()
                .sorted()
                .limit(MAX_MATCHES)
                .map(bounds::at)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }

    private List<Range> headings(Predicate<Heading> test) {
        List<Heading> found = headings.stream().filter(test).limit(MAX_MATCHES).toList();
        // A title with nothing under it is a line of a table of contents, if the same heading occurs with text.
        boolean repeated = found.stream().anyMatch(heading -> !heading.isTerm() && !bounds.isEmpty(heading));
        return found.stream()
                .filter(heading -> !repeated || !bounds.isEmpty(heading))
                .map(bounds::of)
                .toList();
    }

    /** "Install > Linux", as a label spells it, is the heading Linux somewhere under the heading Install. */
    private List<Range> underPath(String name) {
        List<Predicate<Heading>> path =
                Stream.of(name.split(" > ", -1)).map(SectionFinder::titled).toList();
        return PlainText.key(name).isEmpty() ? List.of() : headings(heading -> hasPath(heading, path));
    }

    /** Our own outlines and labels shorten a long title, and end it with an ellipsis. */
    private static Predicate<Heading> titled(String title) {
        String key = PlainText.key(title);
        return title.endsWith("…")
                ? heading -> heading.key().startsWith(key)
                : heading -> heading.key().equals(key);
    }

    private static boolean hasPath(Heading heading, List<Predicate<Heading>> path) {
        int next = path.size() - 1;
        for (Heading at = heading; at != null && next >= 0; at = at.parent()) {
            if (path.get(next).test(at)) {
                next--;
            } else if (next == path.size() - 1) {
                return false;
            }
        }
        return next < 0;
    }

    private List<Range> numbered(String name) {
        Matcher wanted = NUMBER.matcher(name);
        // Alone, "C" or "CLI" is a word and not a number.
        if (!wanted.matches() || name.chars().allMatch(Character::isLetter)) {
            return List.of();
        }
        return headings(heading -> {
            Matcher own = NUMBER.matcher(heading.title());
            return own.lookingAt() && own.group(1).equals(wanted.group(1)) && !opensWithWord(own);
        });
    }

    /** The "A" of "A short tour" is no appendix. */
    private static boolean opensWithWord(Matcher number) {
        return number.group().strip().chars().allMatch(Character::isLetter);
    }

    private static String keyWithoutNumber(Heading heading) {
        Matcher number = NUMBER.matcher(heading.title());
        boolean numbered = number.lookingAt() && !opensWithWord(number);
        return PlainText.key(heading.title().substring(numbered ? number.end() : 0));
    }

    /** A changelog's headings have the version among other words, as in "2021-05-11, Version 14.17.0 (LTS)". */
    private List<Range> ofVersion(String name) {
        Matcher version = Words.VERSION.matcher(name);
        if (!version.matches()) {
            return List.of();
        }
        Pattern inTitle = Pattern.compile("(?<![\\d.])" + Pattern.quote(version.group(1)) + "(?![.-]?\\w)");
        return headings(heading -> inTitle.matcher(heading.title()).find());
    }

    /** A Markdown file has no anchors, but the links to it call the second heading Usage "usage-1". */
    private List<Range> repeatedHeading(String name) {
        Matcher numbered = REPEAT_NUMBER.matcher(name);
        if (!isUnconverted() || !numbered.matches()) {
            return List.of();
        }
        String key = PlainText.key(numbered.group(1));
        return headings.stream()
                .filter(heading -> heading.key().equals(key))
                .skip(Integer.parseInt(numbered.group(2)))
                .limit(1)
                .map(bounds::of)
                .toList();
    }

    /** The author of a Markdown file sets an anchor with an HTML tag, or with "{#name}" after a heading. */
    private List<Range> writtenAnchor(String name) {
        String markdown = isUnconverted() ? PlainText.oneCharEach(text) : "";
        return Stream.of(" id=\"" + name + '"', " name=\"" + name + '"', "{#" + name + "}")
                .map(markdown::indexOf)
                .filter(offset -> offset >= 0)
                .flatMap(offset -> bounds.at(offset).stream())
                .toList();
    }

    /** A file that is returned as it is has no anchors, or only that of its first line. */
    private boolean isUnconverted() {
        return anchors.size() <= 1;
    }

    /** Whether the title is a signature of {@code name}: "fn take(n)", "Deque.take()", "take (integer)", "--take=N". */
    private static boolean declares(Heading heading, String name) {
        String title = heading.title();
        int end = 0;
        while (end < title.length() && "(<[=".indexOf(title.charAt(end)) < 0) {
            end++;
        }
        List<String> words = List.of(NOT_IN_A_NAME.split(title.substring(0, end).strip(), -1));
        String last = words.get(words.size() - 1);
        boolean signature = end < title.length() || words.size() == 1 || Words.isIdentifier(name);
        return (signature && endsWithName(last, name))
                || (name.startsWith("-")
                        && List.of(NOT_IN_A_NAME.split(title, -1)).contains(name));
    }

    /** Whether {@code qualified} is the name, or the name after a qualifier, like "method.take" or "Iter::take". */
    private static boolean endsWithName(String qualified, String name) {
        int start = qualified.length() - name.length();
        return qualified.regionMatches(true, start, name, 0, name.length())
                && (start == 0 || ".:".indexOf(qualified.charAt(start - 1)) >= 0);
    }

    private static Set<String> letterPairs(String key) {
        Set<String> pairs = new HashSet<>();
        for (int i = 0; i + 2 <= key.length(); i++) {
            pairs.add(key.substring(i, i + 2));
        }
        return pairs;
    }

    private static String percentDecoded(String name) {
        try {
            return URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notAnEscape) {
            return name;
        }
    }
}
