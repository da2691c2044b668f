package io.fetchcache.engine.threads.internal.tree;

import java.util.List;

/**
 * The part of a thread that is shown.
 *
 * @param rows the comments in reading order: each is followed by its replies
 * @param gaps what was not read under those comments and at the top level, shallowest first
 * @param available how many rows there would be without caps
 * @param capsReached the caps that left something out, each as {@code name=value}
 */
public record Selection(List<Row> rows, List<PlacedGap> gaps, int available, List<String> capsReached) {

    /**
     * A comment that is shown.
     *
     * @param depth 0 at the top level
     * @param hiddenReplies how many comments that hang directly on it are cut or unread, with their own replies
     * @param continues whether it has unread replies of unknown number
     */
    public record Row(Comment comment, int depth, int hiddenReplies, boolean continues) {}

    /** A gap, and the depth that its replies would have. */
    public record PlacedGap(Gap gap, int depth) {}

    public List<Comment> comments() {
        return rows.stream().map(Row::comment).toList();
    }

    /** Whether there is nothing to show and nothing was left out. */
    public boolean isEmpty() {
        return rows.isEmpty() && !isTruncated();
    }

    /** How many comments were read and then left out by a cap. */
    public int cut() {
        return available - rows.size();
    }

    /** The sum of the gaps' counts. */
    public int unread() {
        return gaps.stream().mapToInt(placed -> placed.gap().count()).sum();
    }

    /** Whether the thread has more than is shown. */
    public boolean isTruncated() {
        return cut() > 0 || !gaps.isEmpty();
    }
}
