package io.fetchcache.convert.html.content;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Keeps the few words that say what a post or a product is: its author or name, and its price. They weigh
 * too little in training for the model to be trusted with them. A card is one of a run of alike posts or products.
 */
final class CardRules {
    private static final int MIN_GRID_CARDS = 8;
    private static final int MAX_GRID_CARD_BLOCKS = 40;
    private static final int MIN_LINKED_NAME_SIZE = 12;
    private static final int MAX_BLOCKS_FROM_TITLE_TO_PRICE = 20;
    /** The share of a card that must be kept for it to need a name. */
    private static final float MIN_KEPT_SHARE = 0.15f;

    private static final long NAME_HINTS = MarkupHint.bits(MarkupHint.BYLINE, MarkupHint.TITLE);

    private final PageLayout layout;
    private final List<TextBlock> blocks;
    private final boolean[] kept;

    private CardRules(PageLayout layout, boolean[] kept) {
        this.layout = layout;
        this.blocks = layout.blocks;
        this.kept = kept;
    }

    static void apply(PageLayout layout, Scores scores, boolean[] kept) {
        CardRules rules = new CardRules(layout, kept);
        boolean article = scores.isLikely(PageType.ARTICLE);
        boolean product = layout.tree.declared.isProduct() || scores.isLikely(PageType.PRODUCT);
        if (!layout.tree.declared.isArticle() && !product) {
            rules.keepGoodsOnOffer();
        }
        rules.keepFirstOfEachCard(CardRules::isName);
        if (layout.prices.total() > 0) {
            rules.keepPricesOfKeptCards();
            rules.dropRepeatsWithinCards();
        }
        if (!article && layout.title >= 0) {
            rules.keepPriceAfterTitle();
        }
    }

    /** On a shop's listing, the model may prefer the buying advice below the goods. The goods stay in any case. */
    private void keepGoodsOnOffer() {
        int done = 0;
        for (Subtree card : layout.tree.subtrees) {
            boolean inGrid = card.card == card
                    && card.runStart.runLength >= MIN_GRID_CARDS
                    && card.blocks() <= MAX_GRID_CARD_BLOCKS;
            if (inGrid
                    && card.first >= done
                    && layout.prices.in(card) > 0
                    && card.clutterHints() == 0
                    && !layout.isHidden(card)) {
                done = card.end;
                keepFirst(card, block -> isName(block, card) || block.linkSize >= MIN_LINKED_NAME_SIZE);
                keepFirst(card, TextBlock::isPrice);
            }
        }
    }

    private void keepFirst(Subtree card, Predicate<TextBlock> wanted) {
        for (int i = card.first; i < card.end; i++) {
            if (blocks.get(i).isUnmarkedIn(card) && wanted.test(blocks.get(i))) {
                kept[i] = true;
                return;
            }
        }
    }

    private void keepFirstOfEachCard(BiPredicate<TextBlock, Subtree> wanted) {
        PrefixSums keptSizes = layout.sizesOf(kept);
        boolean[] done = new boolean[layout.tree.subtrees.size()];
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            Subtree card = block.subtree.card;
            if (card != null
                    && !done[card.index]
                    && keptSizes.in(card) > MIN_KEPT_SHARE * layout.size.in(card)
                    && block.isUnmarkedIn(card)
                    && wanted.test(block, card)) {
                kept[i] = true;
                done[card.index] = true;
            }
        }
    }

    /** Every price stays, since the first may be the one before a reduction. */
    private void keepPricesOfKeptCards() {
        PrefixSums keptSizes = layout.sizesOf(kept);

        for (int i = 0; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            Subtree card = block.subtree.card;
            if (card != null && block.isPrice() && keptSizes.in(card) > 0 && block.isUnmarkedIn(card)) {
                kept[i] = true;
            }
        }
    }

    /** A product's tile often has its name and price twice, for two screen sizes. */
    private void dropRepeatsWithinCards() {
        Map<Long, Integer> lastByText = new HashMap<>();
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            Subtree card = block.subtree.card;
            boolean nameOrPrice = block.isHeading() || block.isPrice() || block.linkSize >= MIN_LINKED_NAME_SIZE;
            if (kept[i] && nameOrPrice && card != null && isProductTile(card)) {
                Integer earlier = lastByText.put(block.hash, i);
                kept[i] = earlier == null || !card.holds(earlier);
            }
        }
    }

    /** In a table, two equal prices are two facts. */
    private boolean isProductTile(Subtree card) {
        return card.blocks() <= MAX_GRID_CARD_BLOCKS
                && card.pictures > 0
                && card.type != ElementType.ROW
                && layout.prices.in(card) > 0;
    }

    /** A single letter is the stand-in for an avatar. */
    private static boolean isName(TextBlock block, Subtree card) {
        return block.size > 1 && (block.isHeading() || (block.subtree.allHints & ~card.allHints & NAME_HINTS) != 0);
    }

    private void keepPriceAfterTitle() {
        Subtree title = blocks.get(layout.title).subtree;
        for (int i = layout.title; i < Math.min(kept.length, layout.title + MAX_BLOCKS_FROM_TITLE_TO_PRICE); i++) {
            if (blocks.get(i).isPrice() && blocks.get(i).isUnmarkedIn(title)) {
                kept[i] = true;
                return;
            }
        }
    }
}
