package io.fetchcache.convert.html.content;

import java.util.List;

/** Describes a block by its text, its neighbours, the boxes around it and its place in the page. */
final class LayoutFeatures {
    static final List<String> ANCESTORS = List.of("parent", "grandparent", "third");

    private final Survey survey;
    private final List<Block> blocks;
    private final Claims claims;
    private final Sums size;
    private final Sums prose;
    private final Sums undoubted;
    private final Sums links;
    private final Sums headings;
    private final Sums prices;
    private final Sums teasers;
    private final Sums carded;
    private final Sums repeated;
    private final Groups copies;
    private final long[] alikeSize;
    private final long[] alikeLinks;
    private final long[] alikeProse;

    LayoutFeatures(Survey survey) {
        this.survey = survey;
        blocks = survey.blocks;
        claims = survey.outline.claims;
        size = survey.size;
        prose = survey.prose;
        undoubted = survey.undoubted;
        links = survey.links;
        headings = survey.sum(block -> block.kind() == Kind.HEADING ? 1 : 0);
        prices = survey.sum(block -> Math.min(1, block.currencySigns));
        teasers = survey.sum(block -> block.isTeaser() ? 1 : 0);
        carded = survey.sum(block -> block.box.card != null && block.box.doubts() == 0 ? block.size : 0);
        copies = new Groups(blocks.size(), i -> blocks.get(i).hash);
        repeated = new Sums(blocks.size(), i -> copies.first(i) == i ? 0 : size.at(i));
        alikeSize = survey.alike.sum(size::at);
        alikeLinks = survey.alike.sum(links::at);
        alikeProse = survey.alike.sum(prose::at);
    }

    void describe(int index, Row row) {
        describeText(index, row);
        describeNeighbours(index, row);
        describeBoxes(index, row);
        describePlace(index, row);
        describePage(row);
    }

    private void describeText(int index, Row row) {
        Block block = blocks.get(index);
        row.add("text", "size", block.size);
        row.ratio("text", "links", block.linkSize, block.size);
        row.ratio("text", "emphasis", block.emphasisSize, block.size);
        row.ratio("text", "digits", block.digits, block.size);
        row.ratio("text", "capitals", block.capitals, block.size);
        row.ratio("text", "commas", block.commas, block.size);
        row.ratio("text", "stops", block.stops, block.size);
        row.ratio("text", "pieces", block.pieces, block.size);
        row.add("text", "prices", block.currencySigns);
        row.flag("text", "startsWithLink", block.startsWithLink);
        row.flag("text", "endsWithLink", block.endsWithLink);
        row.flag("text", "endsWithStop", Block.isStop(block.lastCharacter));
        row.flag("text", "endsWithColon", block.lastCharacter == ':');
        row.flag("text", "endsWithEllipsis", block.cutShort);
        row.add("text", "copies", copies.count(index));
        row.add("text", "sinceFirstCopy", index - copies.first(index));
        row.flag("text", "inTitle", claims.title.contains(block.openingHash));
        row.flag("text", "inDescription", claims.description.contains(block.openingHash));
        row.flag(
                "text",
                "inJsonLd",
                claims.structured.contains(block.openingHash) || claims.body.contains(block.openingHash));
        row.add("text", "headingLevel", block.headingLevel());
        row.flag("text", "paragraph", block.kind() == Kind.PARAGRAPH);
        row.flag("text", "item", block.kind() == Kind.ITEM || block.box.line.parent.kind == Kind.ITEM);
        row.flag("text", "row", block.kind() == Kind.ROW || block.box.line.parent.line.kind == Kind.ROW);
        row.flag("text", "code", block.kind() == Kind.CODE);
        row.flag("text", "control", block.kind() == Kind.CONTROL);
        row.flag("text", "hidden", survey.isHidden(block.box));
        row.flag("text", "classless", block.box.line.styling == block.box.line.parent.styling);
        long headingCues = survey.heading[index] < 0 ? 0 : blocks.get(survey.heading[index]).cues;
        for (int cue = 0; cue < Cue.ALL.length; cue++) {
            row.add("cue", Cue.ALL[cue].name(), block.cues >>> cue & 1);
            row.add("headingCue", Cue.ALL[cue].name(), headingCues >>> cue & 1);
        }
    }

    private void describeNeighbours(int index, Row row) {
        describeRange("previous", index - 1, index, row);
        describeRange("next", index + 1, index + 2, row);
        describeRange("previous4", index - 4, index, row);
        describeRange("next4", index + 1, index + 5, row);
        describeRange("around", index - 12, index + 13, row);
        row.add("heading", "distance", index - survey.heading[index]);
        row.add(
                "heading",
                "level",
                survey.heading[index] < 0
                        ? 0
                        : blocks.get(survey.heading[index]).headingLevel());
        row.add("alike", "count", survey.alike.count(index));
        int group = survey.alike.first(index);
        row.add("alike", "meanSize", alikeSize[group] / survey.alike.count(index));
        row.ratio("alike", "links", alikeLinks[group], alikeSize[group]);
        row.ratio("alike", "share", alikeSize[group], size.total());
        row.ratio("alike", "proseShare", alikeProse[group], prose.total());
    }

    private void describeRange(String subject, int from, int to, Row row) {
        row.add(subject, "size", size.between(from, to));
        row.ratio(subject, "links", links.between(from, to), size.between(from, to));
        row.add(subject, "headings", headings.between(from, to));
    }

    private void describeBoxes(int index, Row row) {
        Box own = blocks.get(index).box;
        for (int hint = 0; hint < Hint.ALL.length; hint++) {
            row.add("hint", Hint.ALL[hint].name(), own.hintShares[hint]);
        }
        row.add("box", "doubts", Long.bitCount(own.doubts()));
        row.flag("box", "comment", own.isIn(Hint.COMMENTS));
        row.flag(
                "box",
                "chrome",
                own.isIn(Hint.OVERLAY) || own.isIn(Hint.CONSENT) || own.isIn(Hint.NAVIGATION) || own.isIn(Hint.FOOTER));
        describeBox("branch", own.branch, row);
        row.ratio("branch", "parentProse", prose.in(own.branch.parent), prose.total());
        row.ratio("branch", "parentSize", size.in(own.branch.parent), size.total());
        row.ratio("offshoot", "parentSize", size.in(survey.densest), size.in(own.offshoot.parent));
        row.ratio("offshoot", "prose", prose.in(own.offshoot), prose.total());
        row.add("box", "pictures", own.line.pictures);
        row.add("box", "wrappers", own.line.depth - own.wider.depth);
        Box box = own;
        for (String ancestor : ANCESTORS) {
            box = box.wider;
            describeBox(ancestor, box, row);
        }
        describeBox("card", own.card == null ? survey.outline.body : own.card, row);
    }

    private void describeBox(String subject, Box box, Row row) {
        long boxSize = size.in(box);
        row.add(subject, "blocks", box.blocks());
        row.add(subject, "meanSize", boxSize / box.blocks());
        row.add(subject, "run", box.runStart.runLength);
        row.ratio(subject, "links", links.in(box), boxSize);
        row.ratio(subject, "repeated", repeated.in(box), boxSize);
        row.ratio(subject, "proseShare", prose.in(box), prose.total());
        row.ratio(subject, "pictures", box.pictures, box.blocks());
        row.ratio(subject, "headings", headings.in(box), box.blocks());
        row.ratio(subject, "teasers", teasers.in(box), box.blocks());
        row.ratio(subject, "prices", prices.in(box), box.blocks());
        row.ratio(subject, "share", undoubted.in(box), undoubted.total());
        row.flag(subject, "holdsTitle", box.holds(survey.title));
    }

    private void describePlace(int index, Row row) {
        int title = survey.title;
        Box densest = survey.densest;
        row.ratio("place", "text", size.between(0, index), size.total());
        row.ratio("place", "prose", prose.between(0, index), prose.total());
        row.add("title", "distance", title < 0 ? 0 : index - title);
        row.add("title", "proseSince", prose.between(title, index));
        row.add("title", "linksSince", links.between(title, index));
        row.add("densest", "distance", distance(index, densest));
        row.add("densest", "depth", blocks.get(index).box.wider.depth - densest.depth);
        row.ratio("densest", "place", prose.between(densest.first, index), prose.in(densest));
        row.ratio("densest", "rivalled", blocks.get(index).box.wider.nearProse, densest.nearProse);
    }

    /** How many blocks before (negative) or after the box a block lies; 0 inside it. */
    static int distance(int index, Box box) {
        return index < box.first ? index - box.first : Math.max(0, index + 1 - box.end);
    }

    private void describePage(Row row) {
        row.ratio("page", "carded", carded.total(), undoubted.total());
        row.ratio("page", "cleanProse", prose.total(), undoubted.total());
        row.ratio("page", "prices", prices.total(), blocks.size());
        for (Claims.Type type : Claims.Type.ALL) {
            row.flag("type", type.name(), claims.is(type));
        }
    }
}
