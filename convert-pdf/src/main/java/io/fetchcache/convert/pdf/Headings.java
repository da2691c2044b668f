package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides which blocks are headings, and of what level: by the file's bookmarks and tags, and then by their look. */
final class Headings {
    private static final int MAX_LENGTH = 200;
    private static final int MAX_LEVEL = 6;
    private static final Pattern NUMBERED =
            Pattern.compile("(?:(?:\\d{1,2}|[A-Z])((?:\\.\\d{1,2})*)\\.?|[IVX]{1,5}\\.) +\\P{Ll}");
    private static final Pattern USUAL_TITLE = Pattern.compile(
            "(?=\\p{Lu})(?i:(?:table of )?contents|abstract|introduction|conclusions?|references|bibliography|acknowledge?ments?|preface|foreword)");
    private static final Pattern DATE = Pattern.compile(
            "(?:\\d{1,2}\\.? (?:de )?\\p{L}+ (?:de )?|\\p{L}+ \\d{1,2}(?:st|nd|rd|th)?, )(?:19|20)\\d\\d");
    private static final Pattern CHAPTER_LABEL = Pattern.compile(
            "(?i)(?:chapter|part|appendix|section|kapitel|chapitre|capítulo|hoofdstuk) (?:\\d+|[IVX]+|[A-Z])");
    private static final Pattern NUMBER_PREFIX =
            Pattern.compile("(?:chapter|part|appendix|section|kapitel|chapitre|capítulo|第|付録)?(?:[a-z]?\\d*|[ivx]+)章?");

    /** What headings of one level have in common. */
    private record Look(int halfPoints, boolean bold, boolean italic) {
        static Look of(Block block) {
            return new Look(
                    Math.round(2 * block.size), block.bold, block.ink.style().italic());
        }
    }

    private final List<List<Block>> pages;
    private final Block body;

    private Headings(List<List<Block>> pages, Block body) {
        this.pages = pages;
        this.body = body;
    }

    /** Marks the block that a bookmark names, if the page has one. */
    static void markBookmarked(List<Block> page, Destinations.Destination bookmark) {
        String title = Text.key(bookmark.name());
        page.stream()
                .filter(block -> canBeHeading(block)
                        && block.level == 0
                        && !title.isEmpty()
                        && (names(title, Text.key(block.text())) || opensWith(bookmark, block)))
                .min(Comparator.comparingDouble(
                        block -> Float.isFinite(bookmark.y()) ? Math.abs(block.box.top() - bookmark.y()) : -block.size))
                .ifPresent(block -> mark(block, bookmark.level()));
    }

    static void markAll(List<List<Block>> pages) {
        bodyText(pages).ifPresent(body -> new Headings(pages, body).markAll());
    }

    private static boolean names(String title, String text) {
        String longer = text.length() > title.length() ? text : title;
        String shorter = text.length() > title.length() ? title : text;
        return !shorter.isEmpty()
                && longer.endsWith(shorter)
                && NUMBER_PREFIX
                        .matcher(longer.substring(0, longer.length() - shorter.length()))
                        .matches();
    }

    /** A reference manual bookmarks an entry by the name that its title line starts with. */
    private static boolean opensWith(Destinations.Destination bookmark, Block block) {
        return block.lineCount <= 2
                && Math.abs(block.box.top() - bookmark.y()) < 5 * block.size
                && block.text().startsWith(bookmark.name() + " ")
                && !Text.endsSentence(block.text());
    }

    /** A block in the look that most of the document's text has. */
    private static Optional<Block> bodyText(List<List<Block>> pages) {
        Map<Look, Float> amounts = new HashMap<>();
        Map<Look, Block> longest = new HashMap<>();
        for (List<Block> page : pages) {
            for (Block block : page) {
                // Tables, notes and labels are often in smaller type than the text, so they count for little.
                boolean running = (block.kind == Block.Kind.PARAGRAPH || block.kind == Block.Kind.LIST_ITEM)
                        && block.box.width() > 15 * block.size;
                float amount = block.kind == Block.Kind.TABLE
                        ? block.lineCount
                        : block.text().length() * (running ? 1 : 0.2f);
                amounts.merge(Look.of(block), amount, Float::sum);
                longest.merge(Look.of(block), block, (a, b) -> a.lineCount >= b.lineCount ? a : b);
            }
        }
        return amounts.entrySet().stream().max(Map.Entry.comparingByValue()).map(entry -> longest.get(entry.getKey()));
    }

    private void markAll() {
        List<Block> unlevelled = new ArrayList<>();
        boolean tagged = pages.stream()
                        .flatMap(List::stream)
                        .filter(block -> block.ink.tag().headingLevel() > 0)
                        .count()
                > 1;
        for (List<Block> page : pages) {
            joinWrapped(page);
            for (int i = 0; i < page.size(); i++) {
                Block block = page.get(i);
                if (block.level > 0 || !canBeHeading(block)) {
                    continue;
                }
                if (block.ink.tag().headingLevel() > 0) {
                    mark(block, block.ink.tag().headingLevel());
                } else if ((!tagged || block.size > 1.15f * body.size) && looksLikeHeading(page, i)) {
                    block.kind = Block.Kind.HEADING;
                    unlevelled.add(block);
                }
            }
        }
        setLevels(unlevelled);
    }

    private static boolean canBeHeading(Block block) {
        boolean numbered = block.kind == Block.Kind.LIST_ITEM && Text.isEnumerator(block.marker);
        return (block.kind == Block.Kind.PARAGRAPH || numbered)
                && block.lineCount <= 4
                && block.text().length() <= MAX_LENGTH;
    }

    /** Large type is often set with wide spacing or uneven lines, which cut it into several blocks. */
    private void joinWrapped(List<Block> page) {
        for (int i = page.size() - 1; i > 0; i--) {
            Block above = page.get(i - 1);
            Block block = page.get(i);
            if (above.size > 1.15f * body.size
                    && canBeHeading(above)
                    && canBeHeading(block)
                    && block.level == 0
                    && above.level == 0
                    && Look.of(above).equals(Look.of(block))
                    && above.ink.color() == block.ink.color()
                    && above.box.overlapX(block.box) > 0
                    && block.box.top() - above.box.bottom() < 0.6f * block.size
                    && !NUMBERED.matcher(block.text()).lookingAt()) {
                above.spans.add(Span.text("\n"));
                above.spans.addAll(block.spans);
                above.anchors.addAll(block.anchors);
                above.box = above.box.union(block.box);
                above.lineCount += block.lineCount;
                page.remove(i);
            }
        }
    }

    private boolean looksLikeHeading(List<Block> page, int i) {
        Block block = page.get(i);
        String text = block.text();
        int letters = Text.letters(text);
        if (letters < 2
                || letters < 0.4f * text.length()
                || block.spread
                || block.spans.stream()
                                .filter(span -> span.kind() == Span.Kind.SUPERSCRIPT)
                                .count()
                        > 1
                || text.contains("=")
                || text.contains("@")
                || text.endsWith(",")
                || CHAPTER_LABEL.matcher(text).matches()
                || DATE.matcher(text).matches()) {
            return false;
        }
        Block next = i + 1 < page.size() ? page.get(i + 1) : null;
        Block previous = i > 0 ? page.get(i - 1) : null;
        if (next == null) {
            return block.size > 1.4f * body.size && page.size() < 4;
        }
        float scale = block.size / body.size;
        if (scale > 0.85f && block.lineCount == 1 && USUAL_TITLE.matcher(text).matches()) {
            return true;
        }
        // A line just above a larger heading, with no text of its own, is that heading's label.
        boolean label = canBeHeading(next)
                && next.size > 1.1f * block.size
                && next.lineCount < 3
                && next.box.top() > block.box.top()
                && next.box.top() - block.box.bottom() < 2 * next.size;
        if (label || (block.inFigure && next.lineCount == 1)) {
            return false;
        }
        boolean sentence = text.endsWith(".") && text.length() > 50;
        if (scale >= 1.15f) {
            return !sentence
                    && (scale > 1.4f || !Text.startsInLowerCase(text))
                    && (block.lineCount < 3 || scale > 1.4f || block.bold)
                    && !isListed(block, next, page, i);
        }
        if (scale < 0.88f
                || block.lineCount > 2
                || sentence
                || text.endsWith(":")
                || Text.startsInLowerCase(text)
                || isListed(block, next, page, i)) {
            return false;
        }
        float above = previous == null || previous.box.top() > block.box.top()
                ? Float.MAX_VALUE
                : block.box.top() - previous.box.bottom();
        float below = next.box.top() - block.box.bottom();
        boolean leads = below > -block.size && below < 3 * block.size && next.box.overlapX(block.box) > -3 * block.size;
        boolean numbered = NUMBERED.matcher(text).lookingAt();
        if (block.bold && !body.bold) {
            return leads && (above > 0.4f * block.size || numbered) && (!text.endsWith(".") || numbered);
        }
        boolean capitals = letters > 3
                && text.equals(text.toUpperCase(Locale.ROOT))
                && !text.equals(text.toLowerCase(Locale.ROOT));
        boolean distinct = block.uniform
                && (!block.ink.style().equals(body.ink.style())
                        || block.ink.color() != body.ink.color()
                        || scale > 1.06f);
        boolean opensText = leads
                && previous != null
                && above > 0.8f * block.size
                && above >= 0.9f * below
                && next.hasSizeOf(body)
                && !text.endsWith(".")
                && (next.lineCount > 1 || next.kind == Block.Kind.LIST_ITEM)
                && block.spans.stream().allMatch(span -> span.link().isEmpty());
        return opensText
                && text.length() < 90
                && (capitals || distinct || (numbered && block.kind != Block.Kind.LIST_ITEM));
    }

    /** Whether it is one of several lines in one look, such as names or labels, with no text under each. */
    private static boolean isListed(Block block, Block next, List<Block> page, int i) {
        Look look = Look.of(block);
        boolean likeNext = Look.of(next).equals(look)
                && next.kind != Block.Kind.TABLE
                && next.kind != Block.Kind.CAPTION
                && next.ink.equals(block.ink)
                && !NUMBERED.matcher(next.text()).lookingAt();
        return likeNext
                && (block.bold
                        || next.lineCount > 1
                        || (i + 2 < page.size() && Look.of(page.get(i + 2)).equals(look)));
    }

    /** A heading takes the level of others that look like it, or else comes below all those in larger type. */
    private void setLevels(List<Block> unlevelled) {
        Map<Look, Map<Integer, Integer>> votes = new HashMap<>();
        pages.stream()
                .flatMap(List::stream)
                .filter(block -> block.level > 0)
                .forEach(block -> votes.computeIfAbsent(Look.of(block), look -> new HashMap<>())
                        .merge(block.level, 1, Integer::sum));
        Set<Look> looks = new TreeSet<>(Comparator.comparingInt(Look::halfPoints)
                .thenComparing(Look::bold)
                .reversed()
                .thenComparing(Look::italic));
        looks.addAll(votes.keySet());
        unlevelled.forEach(block -> looks.add(Look.of(block)));
        Map<Look, Long> counts = unlevelled.stream().collect(Collectors.groupingBy(Look::of, Collectors.counting()));
        Map<Look, Integer> levels = new HashMap<>();
        int level = 0;
        for (Look look : looks) {
            Map<Integer, Integer> known = votes.get(look);
            int own = known == null
                    ? level + 1
                    : Collections.max(known.entrySet(), Map.Entry.comparingByValue())
                            .getKey();
            levels.put(look, own);
            // The many sizes of a title page must not use up the levels.
            level = known != null || level == 0 || counts.getOrDefault(look, 0L) > 1 ? Math.max(level, own) : level;
        }
        Map<Look, Integer> shallowest = new HashMap<>();
        unlevelled.stream()
                .filter(block -> depth(block) >= 0)
                .forEach(block -> shallowest.merge(Look.of(block), depth(block), Math::min));
        Block declared = null;
        for (Block block : pages.stream()
                .flatMap(List::stream)
                .filter(block -> block.kind == Block.Kind.HEADING)
                .toList()) {
            if (block.level > 0) {
                declared = block;
                continue;
            }
            int own = levels.getOrDefault(Look.of(block), 1)
                    + Math.max(0, depth(block) - shallowest.getOrDefault(Look.of(block), 0));
            // What the bookmarks or tags leave out is a part of the section that they last named.
            mark(
                    block,
                    declared != null && !votes.containsKey(Look.of(block)) && block.size < 1.1f * declared.size
                            ? Math.max(own, declared.level + 1)
                            : own);
        }
    }

    /** The number of dots in a heading's number, or -1 if it has none. */
    private static int depth(Block heading) {
        Matcher number = NUMBERED.matcher(heading.text());
        return !number.lookingAt()
                ? -1
                : (int) Objects.toString(number.group(1), "")
                        .chars()
                        .filter(c -> c == '.')
                        .count();
    }

    private static void mark(Block block, int level) {
        block.kind = Block.Kind.HEADING;
        block.level = Math.min(level, MAX_LEVEL);
    }
}
