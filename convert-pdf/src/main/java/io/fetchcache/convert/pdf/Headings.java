package io.fetchcache.convert.pdf;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which blocks are headings, besides those that {@link Bookmarks} name: by their tags, and then by their look. */
final class Headings {
    private static final int MAX_LENGTH = 200;
    private static final Pattern USUAL_TITLE = Pattern.compile(
            "(?=\\p{Lu})(?i:(?:table of )?contents|abstract|introduction|conclusions?|references|bibliography|acknowledge?ments?|preface|foreword)");
    private static final Pattern DATE = Pattern.compile(
            "(?:\\d{1,2}\\.? (?:de )?\\p{L}+ (?:de )?|\\p{L}+ \\d{1,2}(?:st|nd|rd|th)?, )(?:19|20)\\d\\d");
    private static final Pattern CHAPTER_LABEL = Pattern.compile(
            "(?i)(?:chapter|part|appendix|section|kapitel|chapitre|capítulo|hoofdstuk) (?:\\d+|[IVX]+|[A-Z])");
    private final List<List<Block>> pages;
    private final Block body;

    private Headings(List<List<Block>> pages, Block body) {
        this.pages = pages;
        this.body = body;
    }

    static void markAll(List<List<Block>> pages) {
        bodyText(pages).ifPresent(body -> new Headings(pages, body).markAll());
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
                    block.makeHeading(block.ink.tag().headingLevel());
                } else if ((!tagged || block.size > 1.15f * body.size) && looksLikeHeading(page, i)) {
                    block.kind = Block.Kind.HEADING;
                }
            }
        }
        HeadingLevels.assign(pages.stream()
                .flatMap(List::stream)
                .filter(block -> block.kind == Block.Kind.HEADING)
                .toList());
    }

    static boolean canBeHeading(Block block) {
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
                    && !HeadingLevels.isNumbered(block.text())) {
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
        float scale = block.size / body.size;
        if (!readsAsTitle(block, text)) {
            return false;
        }
        if (i + 1 == page.size()) {
            // Nothing follows, so it can only be a title on a page of its own.
            return scale > 1.4f && page.size() < 4;
        }
        if (scale > 0.85f && block.lineCount == 1 && USUAL_TITLE.matcher(text).matches()) {
            return true;
        }
        Block next = page.get(i + 1);
        boolean sentence = text.endsWith(".") && text.length() > 50;
        if (sentence
                || labelsLargerHeading(block, next)
                || (block.inFigure && next.lineCount == 1)
                || isListed(page, i)) {
            return false;
        }
        if (scale >= 1.15f) {
            return scale > 1.4f || (!Text.startsInLowerCase(text) && (block.lineCount < 3 || block.bold));
        }
        return scale >= 0.88f
                && block.lineCount <= 2
                && !text.endsWith(":")
                && !Text.startsInLowerCase(text)
                && standsOut(block, i > 0 ? page.get(i - 1) : null, next);
    }

    /** Whether it is words, and not a formula, an address, a date or a line of authors with their note marks. */
    private static boolean readsAsTitle(Block block, String text) {
        boolean words = Text.letters(text) >= Math.max(2, 0.4f * text.length())
                && !text.contains("=")
                && !text.contains("@")
                && !text.endsWith(",");
        long marks = block.spans.stream()
                .filter(span -> span.kind() == Span.Kind.SUPERSCRIPT)
                .count();
        return words
                && marks < 2
                && !block.spread
                && !CHAPTER_LABEL.matcher(text).matches()
                && !DATE.matcher(text).matches();
    }

    private static boolean labelsLargerHeading(Block block, Block next) {
        boolean larger = canBeHeading(next) && next.size > 1.1f * block.size && next.lineCount < 3;
        return larger && next.box.top() > block.box.top() && next.box.top() - block.box.bottom() < 2 * next.size;
    }

    /** Whether a line of the body's size is set apart by its weight or its font, and by more space above it than below. */
    private boolean standsOut(Block block, @Nullable Block previous, Block next) {
        String text = block.text();
        float above = previous == null || previous.box.top() > block.box.top()
                ? Float.MAX_VALUE
                : block.box.top() - previous.box.bottom();
        float below = next.box.top() - block.box.bottom();
        if (below <= -block.size || below >= 3 * block.size || next.box.overlapX(block.box) <= -3 * block.size) {
            return false;
        }
        boolean numbered = HeadingLevels.isNumbered(text);
        if (block.bold && !body.bold) {
            return numbered || (above > 0.4f * block.size && !text.endsWith("."));
        }
        boolean capitals = Text.letters(text) > 3
                && text.chars().noneMatch(Character::isLowerCase)
                && text.chars().anyMatch(Character::isUpperCase);
        boolean otherFont = !block.ink.style().equals(body.ink.style())
                || block.ink.color() != body.ink.color()
                || block.size > 1.06f * body.size;
        boolean spaced = previous != null && above > 0.8f * block.size && above >= 0.9f * below;
        boolean opensText = next.hasSizeOf(body) && (next.lineCount > 1 || next.kind == Block.Kind.LIST_ITEM);
        boolean plainLine = text.length() < 90
                && !text.endsWith(".")
                && block.spans.stream().allMatch(span -> span.link().isEmpty());
        return spaced
                && opensText
                && plainLine
                && (capitals || (block.uniform && otherFont) || (numbered && block.kind != Block.Kind.LIST_ITEM));
    }

    /** Whether it is one of several lines in one look, such as names or labels, with no text under each. */
    private static boolean isListed(List<Block> page, int i) {
        Block block = page.get(i);
        Block next = page.get(i + 1);
        Look look = Look.of(block);
        boolean likeNext = Look.of(next).equals(look)
                && next.kind != Block.Kind.TABLE
                && next.kind != Block.Kind.CAPTION
                && next.ink.equals(block.ink)
                && !HeadingLevels.isNumbered(next.text());
        return likeNext
                && (block.bold
                        || next.lineCount > 1
                        || (i + 2 < page.size() && Look.of(page.get(i + 2)).equals(look)));
    }
}
