package io.fetchcache.convert.html.content;

import java.util.List;

/** Describes a block by the scores that the blocks around it got in the first round. */
final class ContextFeatures {
    private final PageLayout layout;
    private final List<TextBlock> blocks;
    private final PrefixSums content;
    private final TopicOverlap topic;
    private final long[] alikeContent;
    private final long[] alikeSize;
    private final int[] sectionEnd;
    private final Subtree region;

    ContextFeatures(PageLayout layout, Scores scores) {
        this.layout = layout;
        blocks = layout.blocks;
        content = scores.content;
        topic = new TopicOverlap(layout, scores);
        alikeContent = layout.alike.sum(content::at);
        alikeSize = layout.alike.sum(layout.size::at);
        sectionEnd = new int[blocks.size()];
        for (int i = blocks.size() - 1, end = blocks.size(); i >= 0; i--) {
            sectionEnd[i] = end;
            end = layout.heading[i] == i ? i : end;
        }
        region = MainRegion.bestMatch(layout, scores);
    }

    void describe(int index, FeatureVector vector) {
        int heading = layout.heading[index];
        describeRange("own", index, index + 1, vector);
        describeRange("previous", index - 1, index, vector);
        describeRange("next", index + 1, index + 2, vector);
        describeRange("previous3", index - 3, index, vector);
        describeRange("next3", index + 1, index + 4, vector);
        describeRange("previous10", index - 10, index, vector);
        describeRange("next10", index + 1, index + 11, vector);
        describeRange("section", heading, sectionEnd[index], vector);
        describeRange("heading", heading, heading + 1, vector);
        describeRange("sinceTitle", layout.title, index, vector);
        Subtree own = blocks.get(index).subtree;
        Subtree ancestor = own;
        for (String name : LayoutFeatures.ANCESTORS) {
            ancestor = ancestor.enclosing;
            describeSubtree(name, ancestor, vector);
        }
        Subtree branch = layout.branchFromTitle(own);
        describeSubtree("titleBranch", branch, vector);
        vector.ratio("titleBranch", "parentContent", content.in(branch.parent), content.total());
        int group = layout.alike.first(index);
        vector.ratio("alike", "score", alikeContent[group], Scores.CERTAIN * alikeSize[group]);
        vector.ratio("alike", "contentShare", alikeContent[group], content.total());
        vector.ratio("place", "content", content.between(0, index), content.total());
        vector.add("place", "contentBefore", content.between(0, index) / Scores.CERTAIN);
        Subtree parent = own.enclosing;
        vector.add("parent", "contentAfter", content.between(index + 1, parent.end) / Scores.CERTAIN);
        vector.add("place", "contentAfter", content.between(index + 1, blocks.size()) / Scores.CERTAIN);
        vector.add("region", "distance", region.distanceTo(index));
        vector.add("region", "depth", own.enclosing.depth - region.depth);
        vector.add("region", "ownClutterHints", Long.bitCount(own.clutterHints() & ~region.clutterHints()));
        vector.add("own", "topic", topic.between(index, index + 1));
        vector.add("section", "topic", topic.between(heading, sectionEnd[index]));
        vector.add("parent", "topic", topic.between(parent.first, parent.end));
    }

    private void describeSubtree(String subject, Subtree subtree, FeatureVector vector) {
        describeRange(subject, subtree.first, subtree.end, vector);
        vector.ratio(subject, "contentShare", content.in(subtree), content.total());
    }

    private void describeRange(String subject, int from, int to, FeatureVector vector) {
        vector.ratio(subject, "score", content.between(from, to), Scores.CERTAIN * layout.size.between(from, to));
    }
}
