package io.fetchcache.convert.html.content;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops hidden text that repeats the visible text, or that no reader is meant to see. */
final class HiddenCopies {
    /** A hidden element is a copy unless more than a tenth of it is new. */
    private static final long NEW_TEXT_WEIGHT = 9;

    private final PageLayout layout;
    private final List<TextBlock> blocks;
    private final List<Subtree> hidden;
    private final boolean[] kept;

    private HiddenCopies(PageLayout layout, List<Subtree> hidden, boolean[] kept) {
        this.layout = layout;
        this.blocks = layout.blocks;
        this.hidden = hidden;
        this.kept = kept;
    }

    static void drop(PageLayout layout, boolean[] kept) {
        List<Subtree> hidden = layout.tree.subtrees.stream()
                .filter(subtree -> subtree.hiddenRoot == subtree && subtree.blocks() > 0)
                .toList();
        if (!hidden.isEmpty()) {
            HiddenCopies rules = new HiddenCopies(layout, hidden, kept);
            rules.dropCopies();
            rules.dropLoneParagraphs();
        }
    }

    /** Pages repeat text in hidden elements: for another screen size, for a script to reveal, or for when none runs. */
    private void dropCopies() {
        Set<Long> shown = new HashSet<>();
        for (int i = 0; i < kept.length; i++) {
            if (kept[i] && blocks.get(i).subtree.hiddenRoot == null) {
                shown.add(blocks.get(i).hash);
            }
        }
        for (Subtree subtree : hidden) {
            boolean copy = isCopy(subtree, shown);
            for (int i = subtree.first; i < subtree.end; i++) {
                kept[i] &= !copy;
                if (kept[i]) {
                    shown.add(blocks.get(i).hash);
                }
            }
        }
    }

    private boolean isCopy(Subtree subtree, Set<Long> shown) {
        long balance = 0;
        for (int i = subtree.first; i < subtree.end; i++) {
            TextBlock block = blocks.get(i);
            if (kept[i]) {
                balance += shown.contains(block.hash) ? block.size : -NEW_TEXT_WEIGHT * block.size;
            }
        }
        return balance > 0;
    }

    /**
     * A lone hidden paragraph amid visible text is an error message that waits for a script, or words meant for
     * machines alone. A tab or a folded answer is different: a reader can open it.
     */
    private void dropLoneParagraphs() {
        PrefixSums keptSizes = layout.sizesOf(kept);
        if (2 * hidden.stream().mapToLong(keptSizes::in).sum() >= keptSizes.total()) {
            return;
        }
        for (Subtree subtree : hidden) {
            if (subtree.blocks() == 1 && subtree.formulas == 0 && !subtree.isIn(MarkupHint.PANEL)) {
                kept[subtree.first] &= blocks.get(subtree.first).type() == ElementType.CODE;
            }
        }
    }
}
