package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.hackernews.HackerNewsUrl.Feed;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** The two APIs of Hacker News, for one fetch. An item that an API does not have is empty. */
record HackerNewsApi(UpstreamSession session, String algoliaUrl, String firebaseUrl) {
    /** Firebase states no rate limit and gives one small item a request. */
    private static final HostBudget FIREBASE_BUDGET = new HostBudget(8, Duration.ZERO);

    /** Goes on when a request to each API has ended, whether it failed or not. */
    static <T> CompletableFuture<T> afterBoth(
            CompletableFuture<?> first, CompletableFuture<?> second, Supplier<CompletableFuture<T>> next) {
        var both = Futures.all(List.of(Futures.map(first, value -> true), Futures.map(second, value -> true)));
        return Futures.branch(both, values -> next.get(), failure -> next.get());
    }

    CompletableFuture<Optional<AlgoliaTree>> algoliaTree(long id) {
        return algolia("items/" + id, reply -> item("Algolia", reply).map(AlgoliaTree::of));
    }

    CompletableFuture<List<Item>> algoliaSearch(Feed feed) {
        return algolia(
                feed.algoliaSearch + "&hitsPerPage=100",
                reply -> json("Algolia", reply, found -> found.path("hits").isArray())
                        .path("hits")
                        .valueStream()
                        .map(Item::fromAlgolia)
                        .toList());
    }

    /** Comments on a story, and whether the search found more than it may return. */
    record Found(List<Item> comments, boolean hasMore) {}

    /** A story's live comments as a flat list: any 1,000, or with {@code until} the newest 1,000 up to that time. */
    CompletableFuture<Found> algoliaComments(long storyId, OptionalLong until) {
        String query = "?tags=comment,story_" + storyId + "&hitsPerPage=1000";
        String path = until.isEmpty()
                ? "search" + query
                : "search_by_date" + query + "&numericFilters=created_at_i%3C%3D" + until.getAsLong();
        return algolia(path, reply -> {
            if (reply.status() == 404) {
                return new Found(List.of(), false);
            }
            JsonNode found = json("Algolia", reply, json -> json.path("hits").isArray());
            List<Item> hits =
                    found.path("hits").valueStream().map(Item::fromAlgolia).toList();
            return new Found(hits, Json.number(found, "nbHits") > hits.size());
        });
    }

    CompletableFuture<List<String>> firebaseList(Feed feed) {
        return firebase(feed.firebaseList, reply -> Item.ids(json("Firebase", reply, JsonNode::isArray)));
    }

    /** Firebase says that an item is missing with {@code null}. A 404 proves less, so it stays a failure. */
    CompletableFuture<Optional<Item>> firebaseItem(String id) {
        return firebase("item/" + id, reply -> {
            if (reply.status() == 404) {
                throw reply.failure();
            }
            return firebaseItemIn(reply);
        });
    }

    /** Those of the items that exist, by id and in order. They are asked for together, and one failure ends all. */
    CompletableFuture<Map<String, Item>> firebaseItems(List<String> ids) {
        List<CompletableFuture<Optional<Item>>> requests = ids.stream()
                .map(id -> firebase("item/" + id, HackerNewsApi::firebaseItemIn))
                .toList();
        CompletableFuture<Void> all = CompletableFuture.allOf(requests.toArray(CompletableFuture<?>[]::new));
        requests.forEach(request -> Futures.whenDone(request, (item, failure) -> {
            if (failure != null) {
                all.completeExceptionally(failure);
            }
        }));
        Futures.whenDone(all, (nothing, failure) -> requests.forEach(request -> request.cancel(false)));
        return Futures.map(all, nothing -> {
            Map<String, Item> items = new LinkedHashMap<>();
            for (int i = 0; i < ids.size(); i++) {
                String id = ids.get(i);
                requests.get(i).join().ifPresent(item -> items.put(id, item));
            }
            return items;
        });
    }

    private <T> CompletableFuture<T> algolia(String path, Function<UpstreamResponse, T> reader) {
        return send(UpstreamRequest.get(algoliaUrl + "/api/v1/" + path), reader);
    }

    private <T> CompletableFuture<T> firebase(String path, Function<UpstreamResponse, T> reader) {
        return send(UpstreamRequest.get(firebaseUrl + "/v0/" + path + ".json").budget(FIREBASE_BUDGET), reader);
    }

    /** A request gets half of the time that is left, so that when one API stalls the other can still do the work. */
    private <T> CompletableFuture<T> send(UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        Duration limit = Collections.min(List.of(session.remaining().dividedBy(2), ApiRequests.TIMEOUT));
        return session.send(request.trusted().withoutRedirects().operation("api"), limit, reader);
    }

    private static Optional<Item> firebaseItemIn(UpstreamResponse reply) {
        return item("Firebase", reply).map(Item::fromFirebase);
    }

    private static Optional<JsonNode> item(String api, UpstreamResponse reply) {
        return reply.status() == 404
                ? Optional.empty()
                : Optional.of(json(
                                api,
                                reply,
                                found -> found.isNull() || found.path("id").isIntegralNumber()))
                        .filter(JsonNode::isObject);
    }

    private static JsonNode json(String api, UpstreamResponse reply, Predicate<JsonNode> expected) {
        String service = "The " + api + " API of Hacker News";
        if (!reply.isSuccess() && reply.failure().retryable()) {
            throw reply.failure();
        }
        if (!reply.isSuccess()) {
            // Everything here is public, so a refusal is the API's fault and says nothing about the item.
            throw new FetchException(
                    Reason.BAD_RESPONSE, service + " answered " + reply.status() + ". Try again later.");
        }
        JsonNode json = Item.parse(reply.bytes());
        if (!expected.test(json)) {
            throw ApiRequests.notJson(service, reply);
        }
        return json;
    }
}
