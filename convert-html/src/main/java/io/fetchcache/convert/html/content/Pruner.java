package io.fetchcache.convert.html.content;

import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Removes from the document what was not chosen. Pictures have no score, and share the fate of the text around them. */
final class Pruner {
    private static final int CAPTION_BLOCKS = 3;
    private static final long NO_ILLUSTRATION = Hint.BYLINE.bit() | Hint.ADVERT.bit();

    private final Survey survey;
    private final Outline outline;
    private final boolean[] kept;
    private final Sums keptSizes;

    private Pruner(Survey survey, boolean[] kept) {
        this.survey = survey;
        this.outline = survey.outline;
        this.kept = kept;
        keptSizes = survey.sizesOf(kept);
    }

    static void prune(Survey survey, boolean[] kept) {
        Pruner pruner = new Pruner(survey, kept);
        survey.outline.widgets.forEach(Pruner::remove);
        if (kept.length > 0) {
            pruner.prunePictures();
            pruner.pruneBoxes();
            pruner.pruneText();
        }
    }

    private void prunePictures() {
        for (Outline.Picture picture : outline.pictures) {
            if (isContent(picture)) {
                for (Box box = picture.box(); !box.illustrated; box = box.parent) {
                    box.illustrated = true;
                }
            } else {
                remove(picture.element());
            }
        }
    }

    private boolean isContent(Outline.Picture picture) {
        Box box = picture.box();
        Box holder = box.blocks() > 0 ? box : box.wider;
        if (keptSizes.in(holder) == 0 && holder.blocks() <= CAPTION_BLOCKS && isCaption(holder)) {
            holder = holder.wider;
        }
        long ownHints = (box.allHints & ~holder.allHints)
                | (Hint.LEXICON.find(picture.element().className()) & NO_ILLUSTRATION);
        if ((ownHints & (Hint.DOUBTFUL | NO_ILLUSTRATION)) != 0 || keptSizes.in(holder) == 0) {
            return false;
        }
        int from = Math.max(holder.first, picture.nextBlock() - CAPTION_BLOCKS);
        int to = Math.min(holder.end, picture.nextBlock() + CAPTION_BLOCKS);
        boolean before = keptSizes.between(from, picture.nextBlock()) > 0;
        boolean after = keptSizes.between(picture.nextBlock(), to) > 0;
        return (before && after) || ((before || after) && 4 * keptSizes.in(holder) > 3 * survey.size.in(holder));
    }

    private boolean isCaption(Box box) {
        return (survey.blocks.get(box.first).box.allHints & Hint.CAPTION.bit()) != 0;
    }

    private void pruneBoxes() {
        for (Box box : outline.boxes) {
            box.removed = box.parent.removed;
            if (!box.removed && !box.isBody() && isUnwanted(box)) {
                box.removed = true;
                if (box.element.nameIs("td") || box.element.nameIs("th")) {
                    box.element.empty();
                } else {
                    remove(box.element);
                }
            }
        }
    }

    private boolean isUnwanted(Box box) {
        if (box.kind == Kind.INLINE) {
            // Hidden words within a sentence are a tooltip or a note for machines. Typesetters hide a formula's source.
            return box.veil == box && box.blocks() == 0 && box.formulas == 0 && box.pictures == 0;
        }
        return box.blocks() > 0 && keptSizes.in(box) == 0 && !box.illustrated;
    }

    private void pruneText() {
        for (int i = 0; i < kept.length; i++) {
            Block block = survey.blocks.get(i);
            if (!kept[i] && !block.box.removed) {
                outline.leaves.subList(block.firstLeaf, block.endLeaf).forEach(Pruner::remove);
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
