package io.fetchcache.convert.html.content;

/** Describes a whole page, for telling its {@link PageType}. */
final class PageFeatures {
    private static final String PAGE = "page";
    private static final int BLOCKS_AFTER_TITLE = 20;

    private PageFeatures() {}

    /** Adds the features to the vector, and returns it. */
    static FeatureVector of(PageLayout layout, FeatureVector vector) {
        describeDeclarations(layout.tree.declared, vector);
        describeAmounts(layout, vector);
        describeBlocks(layout, vector);
        describePosts(layout, vector);
        return vector;
    }

    private static void describeDeclarations(DeclaredMetadata declared, FeatureVector vector) {
        for (DeclaredMetadata.Type type : DeclaredMetadata.Type.ALL) {
            vector.flag("declared", type.name(), declared.is(type));
        }
        vector.flag("declared", "partOfManual", declared.partOfManual);
        vector.flag("declared", "description", !declared.description.isEmpty());
        vector.add("declared", "names", declared.structured.size());
        vector.add("declared", "scripts", declared.scripts);
    }

    private static void describeAmounts(PageLayout layout, FeatureVector vector) {
        long size = layout.size.total();
        int blocks = layout.blocks.size();
        vector.ratio(PAGE, "prose", layout.prose.total(), layout.unmarked.total());
        vector.ratio(PAGE, "code", layout.code.total(), layout.unmarked.total());
        vector.ratio(PAGE, "links", layout.links.total(), size);
        vector.ratio(PAGE, "headings", layout.headings.total(), blocks);
        vector.ratio(PAGE, "prices", layout.prices.total(), blocks);
        vector.ratio(PAGE, "teasers", layout.teasers.total(), blocks);
        vector.ratio(PAGE, "pictures", layout.tree.body.pictures, blocks);
        vector.ratio(PAGE, "densestProse", layout.nearProse(layout.densest), layout.prose.total());
        vector.add(PAGE, "densestSize", layout.nearProse(layout.densest));
        vector.add(PAGE, "pricesAfterTitle", layout.prices.between(layout.title, layout.title + BLOCKS_AFTER_TITLE));
    }

    /** Each hint's share of the text or of the blocks. */
    private static void describeBlocks(PageLayout layout, FeatureVector vector) {
        long[] markupHints = new long[MarkupHint.ALL.length];
        long[] textHints = new long[TextHint.ALL.length];
        long inCards = 0;
        long withCode = 0;
        long withCodeSigns = 0;
        long samePageLinks = 0;
        for (TextBlock block : layout.blocks) {
            addToEach(block.subtree.allHints | block.inlineHints, block.size, markupHints);
            addToEach(block.textHints, 1, textHints);
            inCards += block.subtree.card != null && block.subtree.clutterHints() == 0 ? block.size : 0;
            withCode += block.codeSize > 0 ? 1 : 0;
            withCodeSigns += block.codeSigns > 0 ? 1 : 0;
            samePageLinks += block.samePageLinkSize;
        }
        vector.ratio(PAGE, "inCards", inCards, layout.unmarked.total());
        vector.ratio(PAGE, "withCode", withCode, layout.blocks.size());
        vector.ratio(PAGE, "withCodeSigns", withCodeSigns, layout.blocks.size());
        vector.ratio(PAGE, "samePageLinks", samePageLinks, layout.links.total());
        for (int hint = 0; hint < markupHints.length; hint++) {
            vector.ratio("markup", MarkupHint.ALL[hint].name(), markupHints[hint], layout.size.total());
        }
        for (int hint = 0; hint < textHints.length; hint++) {
            vector.ratio("words", TextHint.ALL[hint].name(), textHints[hint], layout.blocks.size());
        }
    }

    /** The group of alike blocks with the most prose is one run in an article, and is broken up by bylines in a thread. */
    private static void describePosts(PageLayout layout, FeatureVector vector) {
        long[] prose = layout.alike.sum(i -> layout.blocks.get(i).proseSize());
        int largest = 0;
        for (int group = 0; group < prose.length; group++) {
            largest = prose[group] > prose[largest] ? group : largest;
        }
        int members = 0;
        int breaks = 0;
        int last = largest;
        for (int i = largest; i < prose.length; i++) {
            if (layout.alike.first(i) == largest) {
                members++;
                breaks += layout.blocks.get(last).subtree.line.parent.holds(i) ? 0 : 1;
                last = i;
            }
        }
        vector.add("posts", "breaks", breaks);
        vector.ratio("posts", "breakShare", breaks, members);
        vector.ratio("posts", "density", members, last + 1 - largest);
        vector.add("posts", "proseBefore", layout.prose.between(layout.title, largest));
    }

    private static void addToEach(long bits, int amount, long[] totals) {
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            totals[Long.numberOfTrailingZeros(rest)] += amount;
        }
    }
}
