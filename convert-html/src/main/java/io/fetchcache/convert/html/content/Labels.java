package io.fetchcache.convert.html.content;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Keeps the few words that say what the kept text is: titles, headings, authors and prices. They weigh little in a score. */
final class Labels {
    private static final int LONGEST_EDIT_LINK = 15;
    private static final int SMALLEST_GRID = 8;
    private static final int LARGEST_CARD = 40;
    private static final int SHORTEST_LINKED_NAME = 12;
    private static final int LONGEST_PRICE = 40;
    private static final int BLOCKS_FROM_TITLE_TO_PRICE = 20;
    /** The share of a card that must be kept for it to need a name. */
    private static final float KEPT_CARD = 0.15f;

    private final Survey survey;
    private final List<Block> blocks;
    private final boolean[] kept;

    private Labels(Survey survey, boolean[] kept) {
        this.survey = survey;
        this.blocks = survey.blocks;
        this.kept = kept;
    }

    static void keep(Survey survey, boolean[] kept) {
        Labels labels = new Labels(survey, kept);
        labels.keepGoodsOnOffer();
        labels.keepFirstOfEachCard(Labels::isName);
        labels.keepFirstOfEachCard((block, card) -> isPrice(block));
        labels.keepHeadings();
        // An article's headline is its title in the metadata, and need not be said twice.
        if (survey.title >= 0 && !survey.outline.claims.isArticle()) {
            kept[survey.title] = true;
            labels.keepPriceAfterTitle();
        }
    }

    /** On a shop's listing, the model may prefer the buying advice below the goods. The goods stay in any case. */
    private void keepGoodsOnOffer() {
        if (survey.outline.claims.isArticle() || survey.outline.claims.isProduct()) {
            return;
        }
        Sums prices = survey.sum(block -> isPrice(block) ? 1 : 0);
        Sums keptSizes = survey.sizesOf(kept);
        int done = 0;
        for (Box box : survey.outline.boxes) {
            boolean inGrid = box.card == box && box.runStart.runLength >= SMALLEST_GRID && box.blocks() <= LARGEST_CARD;
            if (box.first >= done && inGrid && prices.in(box) > 0 && box.doubts() == 0 && !survey.isHidden(box)) {
                done = box.end;
                if (keptSizes.in(box) == 0) {
                    keepFirst(box, block -> isName(block, box) || block.linkSize >= SHORTEST_LINKED_NAME);
                    keepFirst(box, Labels::isPrice);
                }
            }
        }
    }

    private void keepFirst(Box card, Predicate<Block> wanted) {
        for (int i = card.first; i < card.end; i++) {
            if (blocks.get(i).isOrdinaryIn(card) && wanted.test(blocks.get(i))) {
                kept[i] = true;
                return;
            }
        }
    }

    private void keepFirstOfEachCard(BiPredicate<Block, Box> wanted) {
        Sums keptSizes = survey.sizesOf(kept);
        Set<Box> done = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < kept.length; i++) {
            Block block = blocks.get(i);
            Box card = block.box.card;
            kept[i] |= card != null
                    && keptSizes.in(card) > KEPT_CARD * survey.size.in(card)
                    && block.isOrdinaryIn(card)
                    && wanted.test(block, card)
                    && done.add(card);
        }
    }

    /** A single letter is the stand-in for an avatar. */
    private static boolean isName(Block block, Box card) {
        long ownHints = block.box.allHints & ~card.allHints;
        return block.size > 1
                && (block.kind() == Kind.HEADING || (ownHints & (Hint.BYLINE.bit() | Hint.TITLE.bit())) != 0);
    }

    private static boolean isPrice(Block block) {
        return block.currencySigns > 0 && block.digits > 0 && block.size < LONGEST_PRICE;
    }

    private void keepPriceAfterTitle() {
        Box title = blocks.get(survey.title).box;
        for (int i = survey.title; i < Math.min(kept.length, survey.title + BLOCKS_FROM_TITLE_TO_PRICE); i++) {
            Block block = blocks.get(i);
            if (isPrice(block) && block.isOrdinaryIn(title)) {
                kept[i] = true;
                return;
            }
        }
    }

    /** A heading stays when what it introduces does. Goes backwards, so that a heading brings in the one above it. */
    private void keepHeadings() {
        for (int i = kept.length - 2; i >= 0; i--) {
            Block block = blocks.get(i);
            if (block.kind() == Kind.HEADING && i != survey.title) {
                int next = i + 2 < kept.length && !kept[i + 1] && isEditLink(blocks.get(i + 1)) ? i + 2 : i + 1;
                Block introduced = blocks.get(next);
                boolean below = introduced.kind() != Kind.HEADING || introduced.headingLevel() > block.headingLevel();
                kept[i] |= kept[next] && below && block.isOrdinaryIn(introduced.box);
            }
        }
    }

    private static boolean isEditLink(Block block) {
        return block.size < LONGEST_EDIT_LINK && block.kind() != Kind.HEADING;
    }
}
