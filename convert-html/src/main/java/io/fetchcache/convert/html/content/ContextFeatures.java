package io.fetchcache.convert.html.content;

import java.util.List;

/** Describes a block by what the first round of scoring made of the blocks around it. */
final class ContextFeatures {
    private final Survey survey;
    private final List<Block> blocks;
    private final float[] scores;
    /** Each block's size times its score: the amount of content that it is expected to hold. */
    private final Sums content;

    private final long[] alikeContent;
    private final long[] alikeSize;
    private final int[] sectionEnd;
    /** The box that best matches the expected content. */
    private final Box core;

    ContextFeatures(Survey survey, float[] scores) {
        this.survey = survey;
        this.scores = scores;
        blocks = survey.blocks;
        content = survey.expectedContent(scores);
        alikeContent = survey.alike.sum(content::at);
        alikeSize = survey.alike.sum(i -> blocks.get(i).size);
        sectionEnd = new int[scores.length];
        for (int i = scores.length - 1, end = scores.length; i >= 0; i--) {
            sectionEnd[i] = end;
            end = survey.heading[i] == i ? i : end;
        }
        Box best = survey.outline.body;
        for (Box box : survey.outline.boxes) {
            best = match(box) > match(best) ? box : best;
        }
        core = best;
    }

    /** The F1 that the box would be expected to score as the whole answer. */
    private float match(Box box) {
        return 2f * content.in(box) / (Survey.SURE * survey.size.in(box) + content.total() + 1);
    }

    void describe(int index, Row row) {
        describeRange("own", index, index + 1, row);
        describeRange("previous", index - 1, index, row);
        describeRange("next", index + 1, index + 2, row);
        describeRange("previous3", index - 3, index, row);
        describeRange("next3", index + 1, index + 4, row);
        describeRange("previous10", index - 10, index, row);
        describeRange("next10", index + 1, index + 11, row);
        describeRange("section", survey.heading[index], sectionEnd[index], row);
        describeRange("heading", survey.heading[index], survey.heading[index] + 1, row);
        describeRange("sinceTitle", survey.title, index, row);
        Box box = blocks.get(index).box;
        for (String ancestor : LayoutFeatures.ANCESTORS) {
            box = box.wider;
            describeRange(ancestor, box.first, box.end, row);
            row.ratio(ancestor, "contentShare", content.in(box), content.total());
        }
        Box own = blocks.get(index).box;
        describeRange("branch", own.branch.first, own.branch.end, row);
        row.ratio("branch", "contentShare", content.in(own.branch), content.total());
        row.ratio("branch", "parentContent", content.in(own.branch.parent), content.total());
        int group = survey.alike.first(index);
        row.ratio("alike", "score", alikeContent[group], Survey.SURE * alikeSize[group]);
        row.ratio("alike", "contentShare", alikeContent[group], content.total());
        row.ratio("place", "content", content.between(0, index), content.total());
        row.add("place", "contentBefore", content.between(0, index) / Survey.SURE);
        row.add("place", "contentAfter", content.between(index + 1, scores.length) / Survey.SURE);
        row.add("core", "distance", LayoutFeatures.distance(index, core));
        row.add("core", "depth", blocks.get(index).box.wider.depth - core.depth);
    }

    private void describeRange(String subject, int from, int to, Row row) {
        row.ratio(subject, "score", content.between(from, to), Survey.SURE * survey.size.between(from, to));
    }
}
