package io.fetchcache.engine.threads.discourse;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.support.Futures;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Reads a topic. Its first reply has some posts and the ids of all, and the rest are asked for by id. A topic of 10,000
 * posts or more has no such list, and is read by page number. A later request that fails makes the topic partial.
 */
final class TopicReader {
    private static final int MAX_POSTS = 5000;

    private static final int IDS_PER_REQUEST = 100;
    private static final long MAX_BYTES = 32 << 20;
    /** A forum allows an address 200 requests a minute by default. */
    private static final int MAX_REQUESTS = 150;

    private static final Set<String> FIELDS = Set.of(("id title posts_count created_at closed archived tags name"
                    + " post_stream posts stream username post_number post_type reply_to_post_number cooked"
                    + " action_code accepted_answer polls options votes")
            .split(" ", -1));

    private final UpstreamSession session;
    private final TopicUrl url;
    private final Caps caps;
    private final int wanted;
    private final Map<Long, Post> posts = new HashMap<>();
    private final Set<Long> unreadIds = new LinkedHashSet<>();
    private int requests = 1;
    private long bytesRead;
    private boolean hasMorePages;
    private Optional<FetchException> withheld = Optional.empty();

    TopicReader(UpstreamSession session, TopicUrl url, Caps caps) {
        this.session = session;
        this.url = url;
        this.caps = caps;
        this.wanted = Math.min(MAX_POSTS, Math.min(caps.topLevel(), caps.total()));
    }

    /** The topic's own fields, and those of its posts that the reply has. */
    private record Reply(JsonNode topic, List<Post> posts, long size) {}

    CompletableFuture<TopicRendition> read() {
        return Futures.then(get(".json"), first -> {
            JsonNode stream = first.topic().path("post_stream").path("stream");
            stream.valueStream().limit(wanted).forEach(id -> unreadIds.add(id.longValue(0)));
            add(first);
            long total = stream.isArray() ? stream.size() : Json.number(first.topic(), "posts_count");
            hasMorePages = !stream.isArray() && posts.size() < total;
            return Futures.map(ApiRequests.repeat(this::readMore), failure -> {
                List<Post> inOrder = posts.values().stream()
                        .sorted(Comparator.comparingLong(Post::number))
                        .toList();
                long unread = stream.isArray() || hasMorePages ? Math.max(0, total - posts.size()) : 0;
                return TopicRendition.of(url, first.topic(), inOrder, (int) unread, caps, failure.or(() -> withheld));
            });
        });
    }

    /** The characters in the posts that were read. */
    long textLength() {
        return posts.values().stream().mapToLong(post -> post.body().length()).sum();
    }

    private CompletableFuture<Boolean> readMore() {
        if (requests >= MAX_REQUESTS
                || bytesRead > MAX_BYTES
                || (unreadIds.isEmpty() && !(hasMorePages && posts.size() < wanted))) {
            return completedFuture(false);
        }
        requests++;
        if (hasMorePages) {
            return Futures.map(get(".json?page=" + requests), reply -> {
                // A page past the end redirects to the last one.
                hasMorePages = add(reply);
                return true;
            });
        }
        List<Long> ids = unreadIds.stream().limit(IDS_PER_REQUEST).toList();
        String query = ids.stream().map(id -> "post_ids%5B%5D=" + id).collect(Collectors.joining("&"));
        return Futures.map(get("/posts.json?" + query), reply -> {
            // A forum may send fewer than were asked for. The rest are asked for again while any arrive.
            if (!add(reply)) {
                ids.forEach(unreadIds::remove);
                withheld = Optional.of(new FetchException(Reason.BAD_RESPONSE, "The forum did not send some posts."));
            }
            return true;
        });
    }

    /** Returns whether the reply had a new post. */
    private boolean add(Reply reply) {
        bytesRead += reply.size();
        int before = posts.size();
        for (Post post : reply.posts()) {
            posts.put(post.id(), post);
            unreadIds.remove(post.id());
        }
        return posts.size() > before;
    }

    /** The forum is a caller's choice, so the request is not trusted: the address guard and pacing apply. */
    private CompletableFuture<Reply> get(String rest) {
        UpstreamRequest request = UpstreamRequest.get(url.canonical() + rest)
                .header("Accept", "application/json")
                .operation("api");
        return session.send(request, ApiRequests.TIMEOUT, reply -> {
            JsonNode topic = Json.read(reply.requireSuccess().bytes(), FIELDS, Set.of());
            JsonNode found = topic.path("post_stream").path("posts");
            if (!found.isArray()) {
                throw ApiRequests.notJson("The forum", reply);
            }
            return new Reply(
                    topic,
                    found.valueStream().map(post -> Post.of(post, url.forum())).toList(),
                    reply.size());
        });
    }
}
