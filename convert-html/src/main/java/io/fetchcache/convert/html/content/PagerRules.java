package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Drops a manual's lines of links to the next and previous pages, where no element around them marks them as a menu. */
final class PagerRules {
    private static final int MAX_SIZE = 80;
    /** A line that is known only by its words must be this many blocks from an end of the page. */
    private static final int MAX_DISTANCE_FROM_END = 6;

    /** Case counts, since a method can be named "next" or "index". */
    private static final Set<String> WORDS = Set.of(
            ("Next Previous Prev Up Top Home Contents Index Table Back Chapter Section Page Book of to top contents"
                            + " chapter section page")
                    .split(" "));

    private PagerRules() {}

    static void drop(PageLayout layout, boolean[] kept) {
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = layout.blocks.get(i);
            if (kept[i] && block.linkSize > 0 && block.proseSize() == 0 && block.codeSize < block.size) {
                boolean marked = (block.inlineHints & MarkupHint.PAGER.bit()) != 0;
                boolean atEnd = Math.min(i, kept.length - 1 - i) < MAX_DISTANCE_FROM_END;
                kept[i] = !marked && !(atEnd && hasOnlyPagerWords(layout.tree, block));
            }
        }
    }

    private static boolean hasOnlyPagerWords(BlockTree tree, TextBlock block) {
        if (block.size > MAX_SIZE || block.capitals == 0 || block.isHeading()) {
            return false;
        }
        List<String> words = Arrays.stream(tree.text(block).split("[^\\p{L}\\p{N}]+"))
                .filter(word -> !word.isEmpty())
                .toList();
        return WORDS.containsAll(words);
    }
}
