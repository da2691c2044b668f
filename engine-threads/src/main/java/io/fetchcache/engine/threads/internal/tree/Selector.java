package io.fetchcache.engine.threads.internal.tree;

import io.fetchcache.domain.Option;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.internal.tree.Selection.PlacedGap;
import io.fetchcache.engine.threads.internal.tree.Selection.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Links comments into a tree and applies the caps. Every walk is a loop: threads get deeper than a stack. */
final class Selector {
    private static final class Node {
        final Comment comment;
        final List<Node> replies = new ArrayList<>();

        @Nullable
        Node parent;

        Node top = this;
        int depth;
        /** The comments worth showing here and below. 0 for a deleted one that holds nothing. */
        int size;
        /** On a top-level node, how many of its subtree are shown. */
        int shownBelow;

        int hiddenReplies;
        boolean continues;
        boolean shown;

        Node(Comment comment) {
            this.comment = comment;
        }
    }

    private final Map<String, Node> nodes = new HashMap<>();
    private final List<Node> topLevel = new ArrayList<>();
    private final Map<Option<Integer>, Integer> capsReached = new LinkedHashMap<>();
    private final Collection<Gap> gaps;
    private final Caps caps;

    Selector(Collection<Comment> comments, Collection<Gap> gaps, Caps caps) {
        this.gaps = gaps;
        this.caps = caps;
        List<Node> inOrder = comments.stream().map(Node::new).toList();
        inOrder.forEach(node -> nodes.put(node.comment.id(), node));
        for (Node node : inOrder) {
            Node parent = nodes.get(node.comment.parentId());
            node.parent = parent;
            (parent == null ? topLevel : parent.replies).add(node);
        }
        for (Gap gap : gaps) {
            Node parent = nodes.get(gap.parentId());
            if (parent != null) {
                parent.hiddenReplies += gap.count();
                parent.continues |= gap.count() == 0;
            }
        }
    }

    Selection select() {
        List<Node> byLevel = byLevel();
        measure(byLevel);
        choose(byLevel);
        return new Selection(
                rows(),
                placedGaps(),
                topLevel.stream().mapToInt(node -> node.size).sum(),
                capsReached.entrySet().stream().map(Object::toString).toList());
    }

    private List<Node> byLevel() {
        List<Node> byLevel = new ArrayList<>(topLevel);
        for (int i = 0; i < byLevel.size(); i++) {
            Node node = byLevel.get(i);
            for (Node reply : node.replies) {
                reply.depth = node.depth + 1;
                reply.top = node.top;
                byLevel.add(reply);
            }
        }
        return byLevel;
    }

    private static void measure(List<Node> byLevel) {
        for (int i = byLevel.size() - 1; i >= 0; i--) {
            Node node = byLevel.get(i);
            if (!node.comment.isDeleted() || node.size > 0 || node.hiddenReplies > 0 || node.continues) {
                node.size++;
            }
            if (node.parent != null) {
                node.parent.size += node.size;
            }
        }
    }

    private void choose(List<Node> byLevel) {
        int shown = 0;
        for (Node node : byLevel) {
            Node parent = node.parent;
            if (node.size == 0 || (parent != null && !parent.shown)) {
                continue;
            }
            // Top-level nodes come first, so until they end `shown` counts only them.
            if (parent == null && shown >= caps.topLevel()) {
                capsReached.put(ThreadOptions.MAX_TOP_LEVEL, caps.topLevel());
            } else if (node.top.shownBelow >= caps.perSubtree()) {
                capsReached.put(ThreadOptions.MAX_PER_SUBTREE, caps.perSubtree());
            } else if (shown >= caps.total()) {
                capsReached.put(ThreadOptions.MAX_COMMENTS, caps.total());
            } else {
                node.shown = true;
                node.top.shownBelow++;
                shown++;
            }
            if (!node.shown && parent != null) {
                parent.hiddenReplies += node.size;
            }
        }
    }

    private List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        Deque<Node> waiting = new ArrayDeque<>(topLevel);
        while (!waiting.isEmpty()) {
            Node node = waiting.pop();
            if (node.shown) {
                rows.add(new Row(node.comment, node.depth, node.hiddenReplies, node.continues));
                for (int i = node.replies.size() - 1; i >= 0; i--) {
                    waiting.push(node.replies.get(i));
                }
            }
        }
        return rows;
    }

    private List<PlacedGap> placedGaps() {
        List<PlacedGap> placed = new ArrayList<>();
        for (Gap gap : gaps) {
            Node parent = nodes.get(gap.parentId());
            if (parent == null || parent.shown) {
                placed.add(new PlacedGap(gap, parent == null ? 0 : parent.depth + 1));
            }
        }
        placed.sort(Comparator.comparingInt(PlacedGap::depth));
        return placed;
    }
}
