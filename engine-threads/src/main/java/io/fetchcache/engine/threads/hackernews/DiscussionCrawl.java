package io.fetchcache.engine.threads.hackernews;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;

/**
 * Reads one item and its comments. Algolia gives the whole tree in one request, but it is a copy that may lag and has
 * no rank, so Firebase orders the top level and supplies what the copy lacks. Either API alone is enough.
 */
final class DiscussionCrawl {
    private static final int MAX_POLL_OPTIONS = 100;

    private final HackerNewsApi api;
    private final long id;
    private final EngineOptions options;
    private final CommentTree tree = new CommentTree();

    DiscussionCrawl(HackerNewsApi api, long id, EngineOptions options) {
        this.api = api;
        this.id = id;
        this.options = options;
    }

    CompletableFuture<Rendition> run() {
        var algolia = api.algoliaTree(id);
        var firebase = api.firebaseItem(Long.toString(id));
        return HackerNewsApi.afterBoth(algolia, firebase, () -> {
            Optional<AlgoliaTree> copy =
                    algolia.exceptionally(failure -> Optional.empty()).join();
            Optional<Item> live =
                    firebase.exceptionally(failure -> Optional.empty()).join();
            if (copy.isPresent() || live.isPresent()) {
                return combine(copy, live);
            }
            // Only Firebase can say that an item does not exist. If it failed, throw Algolia's failure or else its own.
            if (firebase.isCompletedExceptionally()) {
                algolia.join();
                firebase.join();
            }
            throw notFound("has no item " + id + ". Check the id in the URL.");
        });
    }

    private CompletableFuture<Rendition> combine(Optional<AlgoliaTree> copy, Optional<Item> live) {
        copy.ifPresent(copied -> copied.comments().forEach(tree::add));
        // Firebase is current, so its item is used even if deleted, unless it has nothing but an id.
        Item root = live.filter(item -> !item.isGone() || item.created() > 0)
                .or(() -> copy.map(AlgoliaTree::root))
                .orElseGet(live::orElseThrow);
        Item ranked = live.orElse(root);
        FirebaseWalk walk = new FirebaseWalk(api, ranked, tree, Caps.of(options));
        return Futures.then(
                poll(root, copy),
                poll -> Futures.map(
                        Futures.then(
                                walk.run(),
                                ended -> ended.isEmpty() && copy.isPresent()
                                        ? findOrphans(ranked, copy.get())
                                        : completedFuture(ended)),
                        failure -> {
                            tree.rank(ranked.kids());
                            Selection shown = tree.select(Caps.of(options), walk.gaps());
                            if (root.isGone() && shown.rows().isEmpty() && failure.isEmpty()) {
                                throw notFound("item " + id + " was deleted and has no replies.");
                            }
                            return new DiscussionRendition(
                                    root,
                                    (root.text() + "\n\n" + poll).strip(),
                                    shown,
                                    live.isPresent(),
                                    failure.map(cause -> new Shortfall(cause, shown.unread())),
                                    options);
                        }));
    }

    /** A story's count shows whether any comment is missing. A comment has no count, so its replies are always sought. */
    private CompletableFuture<Optional<FetchException>> findOrphans(Item root, AlgoliaTree copy) {
        boolean isStory = root.parent() == 0;
        boolean mayLackSome = isStory
                ? root.commentCount()
                        > tree.select(Caps.NONE, List.of()).comments().stream()
                                .filter(comment -> !comment.isDeleted())
                                .count()
                : copy.storyId() > 0 && tree.size() > 0;
        return mayLackSome
                ? new OrphanSearch(api, tree, id, isStory ? id : copy.storyId()).run()
                : completedFuture(Optional.empty());
    }

    /** A poll's options as a list, and empty for any other item. */
    private CompletableFuture<String> poll(Item root, Optional<AlgoliaTree> copy) {
        List<Item> copied = copy.map(AlgoliaTree::pollOptions).orElse(List.of());
        if (!copied.isEmpty() || root.parts().isEmpty()) {
            return completedFuture(pollText(copied));
        }
        List<String> parts = root.parts().stream().limit(MAX_POLL_OPTIONS).toList();
        return Futures.map(api.firebaseItems(parts), items -> pollText(items.values()));
    }

    private static String pollText(Collection<Item> choices) {
        StringJoiner text = new StringJoiner("\n", "Poll:\n", "").setEmptyValue("");
        choices.forEach(choice -> text.add("- " + choice.text() + " (" + counted(choice.points(), "vote") + ")"));
        return text.toString();
    }

    private static FetchException notFound(String rest) {
        return new FetchException(Reason.NOT_FOUND, "Hacker News " + rest);
    }
}
