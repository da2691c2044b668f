package io.fetchcache.engine.threads.hackernews;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.support.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Adds to a tree the top-level comments that it lacks, and their replies, shallowest first. Firebase gives one item a
 * request, so the walk reads no more than the caps will show.
 */
final class FirebaseWalk {
    private static final int BATCH_SIZE = 16;

    private record Wanted(String id, String parentId) {}

    private final HackerNewsApi api;
    private final CommentTree tree;
    private final Caps caps;
    private final Deque<Wanted> topLevel = new ArrayDeque<>();
    private final Deque<Wanted> replies = new ArrayDeque<>();
    private List<Wanted> batch = List.of();
    private int liveTopLevel;
    private int liveRead;

    FirebaseWalk(HackerNewsApi api, Item root, CommentTree tree, Caps caps) {
        this.api = api;
        this.tree = tree;
        this.caps = caps;
        root.kids().forEach(id -> topLevel.add(new Wanted(id, Long.toString(root.id()))));
    }

    /** Completes with the failure that ended the walk early, if one did. What was read stays in the tree. */
    CompletableFuture<Optional<FetchException>> run() {
        return ApiRequests.repeat(this::step);
    }

    /** What the walk did not get to. */
    List<Gap> gaps() {
        Map<String, List<String>> unread = new LinkedHashMap<>();
        Stream.of(batch, topLevel, replies)
                .flatMap(Collection::stream)
                .filter(wanted -> !tree.contains(wanted.id()))
                .forEach(wanted -> unread.computeIfAbsent(wanted.parentId(), parent -> new ArrayList<>())
                        .add(wanted.id()));
        return unread.entrySet().stream()
                .map(ids -> new Gap(ids.getKey(), ids.getValue().size(), ids.getValue()))
                .toList();
    }

    private CompletableFuture<Boolean> step() {
        List<Wanted> top = nextTopLevel();
        batch = top.isEmpty() ? nextReplies() : top;
        if (batch.isEmpty()) {
            return completedFuture(false);
        }
        return Futures.map(api.firebaseItems(batch.stream().map(Wanted::id).toList()), items -> {
            for (Wanted wanted : batch) {
                Item item = items.get(wanted.id());
                if (item != null && add(item, wanted) && !top.isEmpty()) {
                    liveTopLevel++;
                }
            }
            batch = List.of();
            return true;
        });
    }

    /** Returns whether the item has text. */
    private boolean add(Item item, Wanted wanted) {
        if (tree.contains(Long.toString(item.id()))) {
            return false;
        }
        Comment comment = item.asReplyTo(wanted.parentId());
        tree.add(comment);
        item.kids().forEach(id -> replies.add(new Wanted(id, comment.id())));
        liveRead += comment.isDeleted() ? 0 : 1;
        return !comment.isDeleted();
    }

    private List<Wanted> nextTopLevel() {
        List<Wanted> next = new ArrayList<>();
        int max = Math.min(caps.topLevel(), caps.total());
        while (!topLevel.isEmpty() && next.size() < Math.min(BATCH_SIZE, max - liveTopLevel)) {
            Wanted wanted = topLevel.remove();
            Optional<Comment> known = tree.find(wanted.id());
            if (known.isEmpty()) {
                next.add(wanted);
            } else if (!known.get().isDeleted()) {
                liveTopLevel++;
            }
        }
        return next;
    }

    private List<Wanted> nextReplies() {
        List<Wanted> next = new ArrayList<>();
        while (!replies.isEmpty() && next.size() < Math.min(BATCH_SIZE, caps.total() - liveRead)) {
            next.add(replies.remove());
        }
        return next;
    }
}
