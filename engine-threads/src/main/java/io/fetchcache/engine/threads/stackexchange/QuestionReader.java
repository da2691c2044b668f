package io.fetchcache.engine.threads.stackexchange;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.support.Futures;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads a question, then its answers, then the comments on them all. A later call that fails makes it partial. */
final class QuestionReader {
    /** The API gives no later page without a key. */
    private static final int MAX_PAGES = 25;

    private static final int POSTS_PER_CALL = 100;

    private final StackExchangeApi api;
    private final PostUrl url;
    private final Caps caps;
    private final Map<Long, Post> answers = new LinkedHashMap<>();
    private final Map<Long, Post> comments = new LinkedHashMap<>();
    private boolean cut;

    QuestionReader(StackExchangeApi api, PostUrl url, Caps caps) {
        this.api = api;
        this.url = url;
        this.caps = caps;
    }

    CompletableFuture<Rendition> read() {
        return Futures.then(question(), question -> {
            CompletableFuture<Void> answered = Json.number(question.json(), "answer_count") == 0
                    ? completedFuture(null)
                    : readPages("/questions/" + question.id() + "/answers", 1, answers);
            return Futures.branch(
                    Futures.then(answered, done -> readComments(shownIds(question))),
                    done -> completedFuture(rendition(question, Optional.empty())),
                    cause -> completedFuture(rendition(question, Optional.of(FetchException.from(cause)))));
        });
    }

    /** The site takes either kind of id in either kind of short link, so the other kind is tried too. */
    private CompletableFuture<Post> question() {
        Supplier<CompletableFuture<Optional<Post>>> direct = () -> first("/questions/" + url.id());
        Supplier<CompletableFuture<Optional<Post>>> byAnswer = () -> Futures.then(
                first("/answers/" + url.id()),
                answer -> answer.isEmpty()
                        ? completedFuture(answer)
                        : first("/questions/" + Json.number(answer.get().json(), "question_id")));
        CompletableFuture<Optional<Post>> found = Futures.then(
                (url.isAnswer() ? byAnswer : direct).get(),
                likely -> likely.isPresent() ? completedFuture(likely) : (url.isAnswer() ? direct : byAnswer).get());
        return Futures.map(
                found,
                question -> question.orElseThrow(() -> new FetchException(
                        Reason.NOT_FOUND,
                        url.site() + " has no post " + url.id() + ", or it was deleted. Check the URL.")));
    }

    private CompletableFuture<Optional<Post>> first(String path) {
        return Futures.map(
                api.get(path, 1),
                reply -> reply.path("items").valueStream().findFirst().map(this::post));
    }

    /** The question and the answers that the caps let through: only their comments are worth a call. */
    private List<Long> shownIds(Post question) {
        Stream<Post> shown = rankedAnswers().stream().limit(Math.min(caps.topLevel(), caps.total()));
        return Stream.concat(Stream.of(question), shown).map(Post::id).toList();
    }

    private CompletableFuture<Void> readComments(List<Long> postIds) {
        if (postIds.isEmpty()) {
            return completedFuture(null);
        }
        int batch = Math.min(POSTS_PER_CALL, postIds.size());
        String ids = postIds.stream().limit(batch).map(Object::toString).collect(Collectors.joining(";"));
        return Futures.then(
                readPages("/posts/" + ids + "/comments", 1, comments),
                done -> readComments(postIds.subList(batch, postIds.size())));
    }

    private CompletableFuture<Void> readPages(String path, int page, Map<Long, Post> posts) {
        return Futures.then(api.get(path, page), reply -> {
            int before = posts.size();
            reply.path("items").valueStream().map(this::post).forEach(post -> posts.put(post.id(), post));
            boolean hasMore = Json.flag(reply, "has_more");
            if (hasMore && page < MAX_PAGES && posts.size() > before) {
                return readPages(path, page + 1, posts);
            }
            cut |= hasMore;
            return completedFuture(null);
        });
    }

    private List<Post> rankedAnswers() {
        return answers.values().stream()
                .sorted(Comparator.comparing(Post::isAccepted)
                        .thenComparingLong(Post::score)
                        .reversed())
                .toList();
    }

    private Rendition rendition(Post question, Optional<FetchException> failure) {
        List<Post> oldestFirst = comments.values().stream()
                .sorted(Comparator.comparingLong(Post::created))
                .toList();
        return QuestionRendition.of(question, rankedAnswers(), oldestFirst, caps, cut, failure);
    }

    private Post post(JsonNode json) {
        return Post.of(json, url.site());
    }
}
