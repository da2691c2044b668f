package io.fetchcache.convert.html.content;

import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * Removes from the document what was not selected. Pictures have no score, and stay when the text around them does.
 * An empty anchor stays when the text that it points at does.
 */
final class Pruner {
    private static final int MAX_CAPTION_BLOCKS = 3;
    private static final long NO_ILLUSTRATION = MarkupHint.bits(MarkupHint.BYLINE, MarkupHint.ADVERT);

    private final PageLayout layout;
    private final BlockTree tree;
    private final boolean[] kept;
    private final PrefixSums keptSizes;
    /** By subtree: whether it must stay for a picture or an anchor, and whether it or an ancestor was removed. */
    private final boolean[] needed;

    private final boolean[] removed;

    private Pruner(PageLayout layout, boolean[] kept) {
        this.layout = layout;
        this.tree = layout.tree;
        this.kept = kept;
        keptSizes = layout.sizesOf(kept);
        needed = new boolean[tree.subtrees.size()];
        removed = new boolean[tree.subtrees.size()];
    }

    static void prune(PageLayout layout, boolean[] kept) {
        Pruner pruner = new Pruner(layout, kept);
        layout.tree.widgets.forEach(Pruner::remove);
        if (kept.length > 0) {
            pruner.prunePictures();
            pruner.keepAnchors();
            pruner.pruneSubtrees();
            pruner.pruneText();
        }
    }

    private void prunePictures() {
        for (BlockTree.Picture picture : tree.pictures) {
            if (isContent(picture)) {
                keepWithAncestors(picture.parent());
            } else {
                remove(picture.element());
            }
        }
    }

    private void keepWithAncestors(Subtree subtree) {
        for (Subtree up = subtree; !needed[up.index]; up = up.parent) {
            needed[up.index] = true;
        }
    }

    private boolean isContent(BlockTree.Picture picture) {
        Subtree parent = picture.parent();
        Subtree holder = parent.blocks() > 0 ? parent : parent.enclosing;
        if (keptSizes.in(holder) == 0 && isCaption(holder)) {
            holder = holder.enclosing;
        }
        boolean icon = parent.line.type == ElementType.HEADING && parent.element.nameIs("button");
        if (icon || keptSizes.in(holder) == 0) {
            return false;
        }
        long ownHints = (parent.allHints & ~holder.allHints)
                | (MarkupHint.LEXICON.find(picture.element().className()) & NO_ILLUSTRATION);
        if ((ownHints & (MarkupHint.CLUTTER | NO_ILLUSTRATION)) != 0) {
            return false;
        }
        int from = Math.max(holder.first, picture.nextBlock() - MAX_CAPTION_BLOCKS);
        int to = Math.min(holder.end, picture.nextBlock() + MAX_CAPTION_BLOCKS);
        boolean before = keptSizes.between(from, picture.nextBlock()) > 0;
        boolean after = keptSizes.between(picture.nextBlock(), to) > 0;
        return (before && after) || ((before || after) && 4 * keptSizes.in(holder) > 3 * layout.size.in(holder));
    }

    private boolean isCaption(Subtree subtree) {
        return subtree.blocks() <= MAX_CAPTION_BLOCKS
                && layout.blocks.get(subtree.first).subtree.isIn(MarkupHint.CAPTION);
    }

    /** Old generators put a section's anchor at the end of the menu before it. An empty subtree's first block is the next. */
    private void keepAnchors() {
        for (Subtree subtree : tree.subtrees) {
            boolean beforeKeptText = subtree.blocks() == 0 && subtree.first < kept.length && kept[subtree.first];
            if (beforeKeptText && isEmptyAnchor(subtree.element)) {
                keepWithAncestors(subtree);
            }
        }
    }

    private static boolean isEmptyAnchor(Element element) {
        return element.childNodeSize() == 0 && (element.hasAttr("id") || element.hasAttr("name"));
    }

    private void pruneSubtrees() {
        for (Subtree subtree : tree.subtrees) {
            removed[subtree.index] = removed[subtree.parent.index];
            if (!removed[subtree.index] && !subtree.isBody() && !needed[subtree.index] && isUnwanted(subtree)) {
                removed[subtree.index] = true;
                if (subtree.element.nameIs("td") || subtree.element.nameIs("th")) {
                    subtree.element.empty();
                } else {
                    remove(subtree.element);
                }
            }
        }
    }

    private boolean isUnwanted(Subtree subtree) {
        if (subtree.type == ElementType.INLINE) {
            // Hidden words within a sentence are a tooltip or a note for machines. Typesetters hide a formula's source.
            return subtree.hiddenRoot == subtree
                    && subtree.blocks() == 0
                    && subtree.formulas == 0
                    && subtree.pictures == 0;
        }
        return subtree.blocks() > 0 && keptSizes.in(subtree) == 0;
    }

    private void pruneText() {
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = layout.blocks.get(i);
            if (!kept[i] && !removed[block.subtree.index]) {
                tree.leaves.subList(block.firstLeaf, block.endLeaf).forEach(Pruner::remove);
            }
        }
    }

    /** Removing would renumber the siblings each time, which takes quadratic time in a long list. */
    private static void remove(Node node) {
        if (node.hasParent()) {
            node.replaceWith(new TextNode(" "));
        }
    }
}
