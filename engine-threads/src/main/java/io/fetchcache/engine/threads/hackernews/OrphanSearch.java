package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.support.Futures;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Finds the live replies that Algolia's tree lacks. The tree leaves out a flagged comment with everything under it,
 * but Algolia's search still lists those replies. Firebase then says where the flagged comment itself belongs.
 */
final class OrphanSearch {
    private static final int MAX_SEARCHES = 10;
    private static final int MAX_PARENTS = 500;
    private static final int BATCH_SIZE = 16;

    private final HackerNewsApi api;
    private final CommentTree tree;
    private final long rootId;
    private final long storyId;
    private final Map<Long, Item> orphans = new TreeMap<>();
    private final Set<Long> askedFor = new HashSet<>();
    private OptionalLong until = OptionalLong.empty();
    private int searchesLeft = MAX_SEARCHES;

    /** @param rootId the item that was asked for: the story, or a comment on it */
    OrphanSearch(HackerNewsApi api, CommentTree tree, long rootId, long storyId) {
        this.api = api;
        this.tree = tree;
        this.rootId = rootId;
        this.storyId = storyId;
    }

    /** Adds what it finds to the tree. Completes with the failure that ended the search early, if one did. */
    CompletableFuture<Optional<FetchException>> run() {
        return Futures.map(ApiRequests.repeat(() -> searchesLeft > 0 ? search() : readParents()), failure -> {
            // A reply's id is higher than its parent's, so in this order parents come first. Under a story, one whose
            // parent stays unknown goes to the top level. Under a comment, it may belong to another branch.
            for (Item orphan : orphans.values()) {
                if (rootId == storyId || orphan.parent() == rootId || isInTree(orphan.parent())) {
                    tree.add(orphan.asReplyTo(Long.toString(orphan.parent())));
                }
            }
            return failure;
        });
    }

    private CompletableFuture<Boolean> search() {
        return Futures.map(api.algoliaComments(storyId, until), found -> {
            found.comments().stream()
                    .filter(comment -> comment.id() > rootId && !isInTree(comment.id()))
                    .forEach(comment -> orphans.put(comment.id(), comment));
            searchesLeft = found.hasMore() ? searchesLeft - 1 : 0;
            until = until.isEmpty()
                    ? OptionalLong.of(Integer.MAX_VALUE)
                    : found.comments().stream().mapToLong(Item::created).min();
            return true;
        });
    }

    private CompletableFuture<Boolean> readParents() {
        List<Long> unknown = orphans.values().stream()
                .map(Item::parent)
                .filter(id -> id > rootId && !isInTree(id) && !orphans.containsKey(id) && !askedFor.contains(id))
                .distinct()
                .limit(Math.min(BATCH_SIZE, MAX_PARENTS - askedFor.size()))
                .toList();
        askedFor.addAll(unknown);
        return Futures.map(
                api.firebaseItems(unknown.stream().map(Object::toString).toList()), parents -> {
                    parents.values().forEach(parent -> orphans.put(parent.id(), parent));
                    return !unknown.isEmpty();
                });
    }

    private boolean isInTree(long id) {
        return tree.contains(Long.toString(id));
    }
}
