package io.fetchcache.convert.html.content;

import java.util.List;

/** Describes a block by its text, its neighbours, the elements around it and its place in the page. */
final class LayoutFeatures {
    static final String[] ANCESTORS = {"parent", "grandparent", "third"};

    private static final long CHROME =
            MarkupHint.bits(MarkupHint.OVERLAY, MarkupHint.CONSENT, MarkupHint.NAVIGATION, MarkupHint.FOOTER);
    private static final long POST_DETAILS = MarkupHint.bits(MarkupHint.BYLINE, MarkupHint.META, MarkupHint.TAGS);

    private final PageLayout layout;
    private final PageType.Chances types;
    private final List<TextBlock> blocks;
    private final DeclaredMetadata declared;
    private final PrefixSums size;
    private final PrefixSums prose;
    private final PrefixSums links;
    /** The text that has been seen earlier in the page. */
    private final PrefixSums repeated;

    /** For each block, the last {@linkplain TextBlock#isLabel label} at or before it, or -1. */
    private final int[] lastLabel;

    private final BlockGroups copies;
    private final long[] alikeSize;
    private final long[] alikeLinks;
    private final long[] alikeProse;

    LayoutFeatures(PageLayout layout, PageType.Chances types) {
        this.layout = layout;
        this.types = types;
        blocks = layout.blocks;
        declared = layout.tree.declared;
        size = layout.size;
        prose = layout.prose;
        links = layout.links;
        lastLabel = layout.lastAtOrBefore(TextBlock::isLabel);
        copies = new BlockGroups(blocks.size(), i -> blocks.get(i).hash);
        repeated = new PrefixSums(blocks.size(), i -> copies.first(i) == i ? 0 : size.at(i));
        alikeSize = layout.alike.sum(size::at);
        alikeLinks = layout.alike.sum(links::at);
        alikeProse = layout.alike.sum(prose::at);
    }

    void describe(int index, FeatureVector vector) {
        TextBlock block = blocks.get(index);
        describeText(block, vector);
        describeRole(index, vector);
        describeHeading(index, vector);
        describeNeighbours(index, vector);
        describeHints(block, vector);
        describeAncestors(block.subtree, vector);
        describePlace(index, vector);
        describePage(vector);
    }

    private static void describeText(TextBlock block, FeatureVector vector) {
        vector.add("text", "size", block.size);
        vector.ratio("text", "links", block.linkSize, block.size);
        vector.ratio("text", "samePageLinks", block.samePageLinkSize, block.size);
        vector.ratio("text", "emphasis", block.emphasisSize, block.size);
        vector.ratio("text", "code", block.codeSize, block.size);
        vector.ratio("text", "digits", block.digits, block.size);
        vector.ratio("text", "capitals", block.capitals, block.size);
        vector.ratio("text", "commas", block.commas, block.size);
        vector.ratio("text", "stops", block.stops, block.size);
        vector.ratio("text", "pieces", block.pieces, block.size);
        vector.add("text", "prices", block.currencySigns);
        vector.add("text", "codeSigns", block.codeSigns);
        vector.add("text", "separators", block.separators);
        vector.flag("text", "startsWithLink", block.startsWithLink);
        vector.flag("text", "endsWithLink", block.endsWithLink);
        vector.flag("text", "endsWithStop", TextBlock.isStop(block.lastCharacter));
        vector.flag("text", "endsWithColon", block.lastCharacter == ':');
        vector.flag("text", "endsWithEllipsis", block.cutShort);
        vector.add("text", "leadIn", block.linkSize > 0 ? block.leadInSize : -1);
        int promotion = Long.bitCount(block.textHints & TextHint.PROMOTION);
        vector.add("text", "promotion", promotion);
        vector.ratio("text", "promotionDensity", promotion, block.size);
        vector.flag("text", "promotionLabel", promotion > 0 && block.isLabel());
        vector.flag(
                "text", "promotionLink", promotion > 0 && block.linkSize > block.leadInSize && block.leadInSize > 0);
        describeWords("words", block.textHints, vector);
    }

    private static void describeWords(String subject, long hints, FeatureVector vector) {
        for (int hint = 0; hint < TextHint.ALL.length; hint++) {
            vector.add(subject, TextHint.ALL[hint].name(), hints >>> hint & 1);
        }
    }

    private void describeRole(int index, FeatureVector vector) {
        TextBlock block = blocks.get(index);
        Subtree line = block.subtree.line;
        Long opening = block.openingHash;
        vector.add("role", "copies", copies.count(index));
        vector.add("role", "sinceFirstCopy", index - copies.first(index));
        vector.flag("role", "inTitle", declared.title.contains(opening));
        vector.flag("role", "inDescription", declared.description.contains(opening));
        vector.flag("role", "inJsonLd", declared.structured.contains(opening) || declared.body.contains(opening));
        vector.add("role", "headingLevel", block.headingLevel());
        vector.flag("role", "paragraph", line.type == ElementType.PARAGRAPH);
        vector.flag("role", "item", line.type == ElementType.ITEM || line.parent.type == ElementType.ITEM);
        vector.flag("role", "row", line.type == ElementType.ROW || line.parent.line.type == ElementType.ROW);
        vector.flag("role", "control", line.type == ElementType.CONTROL);
        vector.flag("role", "hidden", layout.isHidden(block.subtree));
        vector.flag("role", "classless", line.classDepth == line.parent.classDepth);
        vector.add("role", "pictures", line.pictures);
        vector.add("role", "wrappers", line.depth - block.subtree.enclosing.depth);
    }

    private void describeHeading(int index, FeatureVector vector) {
        int at = layout.heading[index];
        vector.add("heading", "distance", index - at);
        int label = lastLabel[index];
        boolean promoted = label >= 0 && (blocks.get(label).textHints & TextHint.PROMOTION) != 0;
        vector.add("label", "sizeSincePromotion", promoted ? size.between(label, index) : Integer.MAX_VALUE / 2);
        if (vector.startGroup(at < 0 ? this : blocks.get(at))) {
            vector.add("heading", "level", at < 0 ? 0 : blocks.get(at).headingLevel());
            vector.add("heading", "size", at < 0 ? 0 : blocks.get(at).size);
            vector.flag("heading", "teaser", at >= 0 && blocks.get(at).isTeaser());
            describeWords("headingWords", at < 0 ? 0 : blocks.get(at).textHints, vector);
            vector.endGroup();
        }
    }

    private void describeNeighbours(int index, FeatureVector vector) {
        describeRange("previous", index - 1, index, vector);
        describeRange("next", index + 1, index + 2, vector);
        describeRange("previous4", index - 4, index, vector);
        describeRange("next4", index + 1, index + 5, vector);
        describeRange("around", index - 12, index + 13, vector);
        int group = layout.alike.first(index);
        if (vector.startGroup(blocks.get(group))) {
            vector.add("alike", "count", layout.alike.count(index));
            vector.add("alike", "meanSize", alikeSize[group] / layout.alike.count(index));
            vector.ratio("alike", "links", alikeLinks[group], alikeSize[group]);
            vector.ratio("alike", "share", alikeSize[group], size.total());
            vector.ratio("alike", "proseShare", alikeProse[group], prose.total());
            vector.endGroup();
        }
    }

    private void describeRange(String subject, int from, int to, FeatureVector vector) {
        long rangeSize = size.between(from, to);
        vector.add(subject, "size", rangeSize);
        vector.ratio(subject, "links", links.between(from, to), rangeSize);
        vector.add(subject, "headings", layout.headings.between(from, to));
    }

    private static void describeHints(TextBlock block, FeatureVector vector) {
        Subtree own = block.subtree;
        if (vector.startGroup(own.hintShares)) {
            for (int hint = 0; hint < MarkupHint.ALL.length; hint++) {
                vector.add("hint", MarkupHint.ALL[hint].name(), own.hintShares[hint]);
            }
            vector.endGroup();
        }
        vector.add("hints", "clutter", Long.bitCount(own.clutterHints()));
        vector.flag("hints", "comment", own.isIn(MarkupHint.COMMENTS));
        vector.flag("hints", "chrome", (own.allHints & CHROME) != 0);
        vector.flag("hints", "inlineClutter", (block.inlineHints & MarkupHint.CLUTTER) != 0);
        vector.flag("hints", "inlinePostDetails", (block.inlineHints & POST_DETAILS) != 0);
    }

    private void describeAncestors(Subtree own, FeatureVector vector) {
        Subtree branch = layout.branchFromTitle(own);
        describeSubtree("titleBranch", branch, vector);
        vector.ratio("titleBranch", "parentProse", prose.in(branch.parent), prose.total());
        vector.ratio("titleBranch", "parentSize", size.in(branch.parent), size.total());
        Subtree densestBranch = layout.branchFromDensest(own);
        vector.ratio("densestBranch", "parentSize", size.in(layout.densest), size.in(densestBranch.parent));
        vector.ratio("densestBranch", "prose", prose.in(densestBranch), prose.total());
        Subtree ancestor = own;
        for (String name : ANCESTORS) {
            ancestor = ancestor.enclosing;
            describeSubtree(name, ancestor, vector);
        }
        describeSubtree("card", own.card == null ? layout.tree.body : own.card, vector);
    }

    private void describeSubtree(String subject, Subtree subtree, FeatureVector vector) {
        if (!vector.startGroup(subtree)) {
            return;
        }
        long ownSize = size.in(subtree);
        int count = subtree.blocks();
        vector.add(subject, "blocks", count);
        vector.add(subject, "meanSize", ownSize / count);
        vector.add(subject, "run", subtree.runStart.runLength);
        vector.ratio(subject, "links", links.in(subtree), ownSize);
        vector.ratio(subject, "repeated", repeated.in(subtree), ownSize);
        vector.ratio(subject, "proseShare", prose.in(subtree), prose.total());
        vector.ratio(subject, "pictures", subtree.pictures, count);
        vector.ratio(subject, "headings", layout.headings.in(subtree), count);
        vector.ratio(subject, "teasers", layout.teasers.in(subtree), count);
        vector.ratio(subject, "prices", layout.prices.in(subtree), count);
        vector.ratio(subject, "share", layout.unmarked.in(subtree), layout.unmarked.total());
        vector.flag(subject, "holdsTitle", subtree.holds(layout.title));
        vector.endGroup();
    }

    private void describePlace(int index, FeatureVector vector) {
        int title = layout.title;
        Subtree densest = layout.densest;
        Subtree parent = blocks.get(index).subtree.enclosing;
        vector.ratio("place", "text", size.between(0, index), size.total());
        vector.ratio("place", "prose", prose.between(0, index), prose.total());
        vector.add("place", "blocksAfterInParent", parent.end - index);
        vector.add("place", "inMain", layout.main == null ? 0 : layout.main.holds(index) ? 1 : -1);
        vector.add("place", "inOwnArticle", layout.ownArticle.isBody() ? 0 : layout.ownArticle.holds(index) ? 1 : -1);
        vector.add("title", "distance", title < 0 ? 0 : index - title);
        vector.add("title", "proseSince", prose.between(title, index));
        vector.add("title", "linksSince", links.between(title, index));
        vector.add("densest", "distance", densest.distanceTo(index));
        vector.add("densest", "depth", parent.depth - densest.depth);
        vector.ratio("densest", "place", prose.between(densest.first, index), prose.in(densest));
        vector.ratio("densest", "rivalled", layout.nearProse(parent), layout.nearProse(densest));
    }

    private void describePage(FeatureVector vector) {
        if (vector.startGroup(this)) {
            vector.ratio("page", "prose", prose.total(), layout.unmarked.total());
            vector.ratio("page", "prices", layout.prices.total(), blocks.size());
            for (PageType type : PageType.ALL) {
                // Coarse steps keep the trees from telling training pages apart by their exact chances.
                vector.add("page", type.name(), Math.round(4 * types.of(type)));
            }
            vector.endGroup();
        }
    }
}
