package io.fetchcache.convert.html.content;

import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * An element, and the range of the page's blocks that lie in it. Each step of selection notes its findings here, so
 * that a question about a block's ancestors never has to walk up to them.
 */
final class Box {
    private static final byte[] NO_SHARES = {};
    private static final int BLOCKS_PER_ENTRY = 3;

    final Element element;
    final Kind kind;
    /** The body is its own parent. */
    final Box parent;

    final int depth;

    // What the markup says, noted by Markup.

    /** The element's own {@link Hint}s. */
    long hints;
    /** The outermost box around here, this one included, that is hidden or shown only without scripts. */
    @Nullable
    Box veil;
    /** The nearest box, this one included, that starts a new line. */
    Box line = this;

    boolean inMain;
    boolean linked;
    boolean emphasised;
    /** Whether this is a table with heading cells. */
    boolean headed;
    /** How many boxes from the body down to here have a class. */
    int styling;
    /** A hash of the tag and first class: equal for the cards of a grid or the posts of a thread. */
    int shape;
    /** A hash of the shapes from the body down to here. */
    int path;

    // What it holds and how it repeats, noted by Outline.

    int first;
    int end;
    int pictures;
    int formulas;
    /** List items and table rows. */
    int entries;
    /** {@code h1} and {@code main} elements. */
    int landmarks;
    /** The nearest ancestor that holds more blocks: mere wrappers are passed over. */
    Box wider = this;
    /** The nearest box, this one included, that is one of a run of alike boxes of several blocks. */
    @Nullable
    Box card;
    /** The first box of the run of alike siblings that this one is in. It holds the run's length. */
    Box runStart = this;

    int runLength = 1;

    @Nullable
    Box lastChild;

    // Its place in the page, noted by Survey.

    /** The hints of this box and its ancestors, less those of boxes that wrap the whole page. */
    long allHints;
    /** For each hint, the percentage of the page that the nearest box with that hint holds. */
    byte[] hintShares = NO_SHARES;
    /** Whether this is an article beside the one that has the page's title. */
    boolean otherStory;
    /** The prose in the children and grandchildren. */
    long nearProse;
    /** The outermost box around here that does not hold the page's title. */
    Box branch = this;
    /** The outermost box around here that does not hold the densest prose. */
    Box offshoot = this;

    // Its fate, noted by Pruner.

    boolean illustrated;
    boolean removed;

    Box(Element element, Kind kind, @Nullable Box parent, int first) {
        this.element = element;
        this.kind = kind;
        this.parent = parent == null ? this : parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.first = first;
        this.end = first;
    }

    boolean isBody() {
        return depth == 0;
    }

    int blocks() {
        return end - first;
    }

    boolean holds(int block) {
        return first <= block && block < end;
    }

    boolean holds(Box other) {
        return first <= other.first && other.end <= end;
    }

    boolean isIn(Hint hint) {
        return (allHints & hint.bit()) != 0;
    }

    /** The hints that speak against this being content. */
    long doubts() {
        return allHints & Hint.DOUBTFUL;
    }

    /** Whether this is a list or table of short entries, as opposed to one that lays out posts or a whole page. */
    boolean isUnit() {
        return (kind == Kind.LIST || kind == Kind.TABLE)
                && blocks() > 0
                && landmarks == 0
                && (headed || blocks() <= BLOCKS_PER_ENTRY * entries);
    }

    /** Widens the range to take in the blocks from one index up to another. */
    void cover(int from, int to) {
        first = blocks() == 0 ? from : Math.min(first, from);
        end = Math.max(end, to);
    }
}
