package io.fetchcache.convert.html.content;

import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * An element, and the range of the page's blocks that lie in it. What it inherits from its ancestors is copied here,
 * so that no question about a block has to walk up the tree.
 */
final class Subtree {
    private static final byte[] NO_SHARES = {};
    private static final int MAX_BLOCKS_PER_ENTRY = 3;

    /** Where a link leads. */
    enum Link {
        NONE,
        SAME_PAGE,
        OTHER_PAGE
    }

    final Element element;
    final ElementType type;
    /** The body is its own parent. */
    final Subtree parent;

    final int depth;
    /** The position in {@link BlockTree#subtrees}, for steps that keep an array of their own findings. */
    final int index;

    // What the markup says. SubtreeFactory sets these.

    /** The bits of the element's own {@link MarkupHint}s. */
    long hints;
    /** The outermost subtree, this one included, that is hidden or shown only without scripts. */
    @Nullable
    Subtree hiddenRoot;
    /** The nearest subtree, this one included, that starts a new line. */
    Subtree line = this;

    Link link = Link.NONE;
    boolean emphasised;
    boolean monospaced;
    /** How many elements from the body down to here have a class. */
    int classDepth;
    /** A hash of the tag and first class: equal for the cards of a grid or the posts of a thread. */
    int shape;
    /** A hash of the shapes from the body down to here. */
    int path;

    // What it holds and how it repeats. BlockTree sets these.

    int first;
    int end;
    int pictures;
    int formulas;
    /** List items and table rows. */
    int entries;
    /** {@code h1} and {@code main} elements. */
    int landmarks;

    boolean hasHeaderCells;
    /** The nearest ancestor that holds more blocks: mere wrappers are passed over. */
    Subtree enclosing = this;
    /** The nearest subtree, this one included, that has several blocks and is in a run: a post or a product's tile. */
    @Nullable
    Subtree card;
    /** The first of the run of siblings with this one's shape. It holds the run's length. */
    Subtree runStart = this;

    int runLength = 1;

    // The hints that apply here. HintInheritance sets these.

    /** The hints of this element and its ancestors, less those of elements that wrap the whole page. */
    long allHints;
    /** For each hint, the percentage of the page that the nearest element with that hint holds. */
    byte[] hintShares = NO_SHARES;

    Subtree(Element element, ElementType type, @Nullable Subtree parent, int index, int first) {
        this.element = element;
        this.type = type;
        this.parent = parent == null ? this : parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.index = index;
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

    boolean holds(Subtree other) {
        return first <= other.first && other.end <= end;
    }

    /** How many blocks before (negative) or after this subtree a block lies; 0 inside it. */
    int distanceTo(int block) {
        return block < first ? block - first : Math.max(0, block + 1 - end);
    }

    boolean has(MarkupHint hint) {
        return (hints & hint.bit()) != 0;
    }

    boolean isIn(MarkupHint hint) {
        return (allHints & hint.bit()) != 0;
    }

    /** The hints that speak against this being content. */
    long clutterHints() {
        return allHints & MarkupHint.CLUTTER;
    }

    /** Whether this is a list or table of short entries, as opposed to one that lays out posts or a whole page. */
    boolean isDataListOrTable() {
        return (type == ElementType.LIST || type == ElementType.TABLE)
                && blocks() > 0
                && landmarks == 0
                && (hasHeaderCells || blocks() <= MAX_BLOCKS_PER_ENTRY * entries);
    }

    /** Widens the range to take in the blocks from one index up to another. */
    void cover(int from, int to) {
        first = blocks() == 0 ? from : Math.min(first, from);
        end = Math.max(end, to);
    }
}
