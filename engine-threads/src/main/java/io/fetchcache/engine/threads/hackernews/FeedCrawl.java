package io.fetchcache.engine.threads.hackernews;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.engine.threads.hackernews.HackerNewsUrl.Feed;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.support.Futures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Reads a feed. Firebase says which stories are on it and in what order, and one Algolia search describes most of
 * them, which saves a request for each. Either API alone is enough.
 */
final class FeedCrawl {
    private static final int STORIES = 30;

    private final HackerNewsApi api;
    private final Feed feed;

    FeedCrawl(HackerNewsApi api, Feed feed) {
        this.api = api;
        this.feed = feed;
    }

    CompletableFuture<Rendition> run() {
        var algolia = api.algoliaSearch(feed);
        var firebase = api.firebaseList(feed);
        return HackerNewsApi.afterBoth(algolia, firebase, () -> {
            List<String> ids = firebase.exceptionally(failure -> List.of()).join();
            return ids.isEmpty()
                    ? Futures.then(algolia, this::unranked)
                    : combine(
                            algolia.exceptionally(failure -> List.of()).join(),
                            ids.stream().limit(STORIES).toList());
        });
    }

    private CompletableFuture<Rendition> combine(List<Item> hits, List<String> ranked) {
        Map<String, Item> known = new HashMap<>();
        hits.forEach(hit -> known.put(Long.toString(hit.id()), hit));
        List<String> lacking =
                ranked.stream().filter(id -> !known.containsKey(id)).toList();
        return Futures.branch(
                api.firebaseItems(lacking),
                fetched -> {
                    known.putAll(fetched);
                    Stream<Item> inOrder = ranked.stream().map(known::get).filter(Objects::nonNull);
                    // Other hits take the places of stories that have gone since the list was made.
                    return completedFuture(page(Stream.concat(inOrder, hits.stream()), ranked.size(), true));
                },
                failure -> hits.isEmpty() ? failedFuture(failure) : unranked(hits));
    }

    private CompletableFuture<Rendition> unranked(List<Item> hits) {
        return completedFuture(page(hits.stream(), STORIES, false));
    }

    private Rendition page(Stream<Item> stories, int max, boolean ranked) {
        return new FeedRendition(
                feed,
                stories.filter(story -> !story.isGone()).distinct().limit(max).toList(),
                ranked);
    }
}
