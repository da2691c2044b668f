package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Validators;
import io.fetchcache.engine.threads.github.GitHubApi.Call;
import io.fetchcache.engine.threads.github.GitHubApi.Reply;
import io.fetchcache.engine.threads.github.GitHubApi.Route;
import io.fetchcache.support.Futures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/**
 * Makes the calls for one document and records their ETags, so that a later fetch can ask whether any reply has changed.
 * The cache keeps one validator for a document, so they are packed into its {@code etag} as words: use, route, URL and
 * ETag, for one call after the other.
 */
final class RecordedCalls {
    /** Stands for the ETag of something that did not exist, such as a README. A real one is in quotes. */
    private static final String MISSING = "missing";

    private static final int WORDS_PER_CALL = 4;

    /** Why a call was made. */
    enum Use {
        CONTENT,
        ACCESS_CHECK
    }

    private record Entry(Use use, Call call, String etag) {}

    private final GitHubApi api;
    private final StringJoiner packed = new StringJoiner(" ");
    /** The replies that {@link #isUnchanged} got in full, so that they are not asked for twice. */
    private final Map<Call, Reply> alreadyRead = new HashMap<>();

    private boolean allHaveEtags = true;
    private long bytesRead;

    RecordedCalls(GitHubApi api) {
        this.api = api;
    }

    CompletableFuture<Reply> get(Call call, Use use) {
        Reply kept = alreadyRead.remove(call);
        return Futures.map(kept == null ? api.get(call, "") : completedFuture(kept), reply -> {
            String etag = reply.isMissing() ? MISSING : reply.etag();
            allHaveEtags &= !etag.isEmpty();
            packed.add(
                    String.join(" ", use.name(), call.route().name(), call.url().toString(), etag));
            bytesRead += reply.size();
            return reply;
        });
    }

    CompletableFuture<Reply> graphQl(String query, Map<String, Object> variables) {
        allHaveEtags = false;
        return Futures.map(api.graphQl(query, variables), reply -> {
            bytesRead += reply.size();
            return reply;
        });
    }

    long bytesRead() {
        return bytesRead;
    }

    /** Empty if a reply had no ETag, since only reading the document again can then refresh it. */
    Optional<Validators> validators(String documentUrl) {
        return allHaveEtags ? Optional.of(new Validators(documentUrl, packed.toString(), null)) : Optional.empty();
    }

    /** Repeats an earlier fetch's calls conditionally, up to the first that shows a change. */
    CompletableFuture<Boolean> isUnchanged(Validators earlier) {
        return isUnchanged(parse(earlier), 0);
    }

    private CompletableFuture<Boolean> isUnchanged(List<Entry> earlier, int index) {
        if (index == earlier.size()) {
            return completedFuture(index > 0);
        }
        Entry entry = earlier.get(index);
        boolean wasMissing = entry.etag().equals(MISSING);
        return Futures.then(api.get(entry.call(), wasMissing ? "" : entry.etag()), reply -> {
            if (reply.status() != 304) {
                alreadyRead.put(entry.call(), reply);
            }
            // A repository changes with every star. For an access check, all that counts is that it is still visible.
            boolean same = reply.status() == 304
                    || (wasMissing && reply.isMissing())
                    || (entry.use() == Use.ACCESS_CHECK && api.access().mayShow(reply.json()));
            return same ? isUnchanged(earlier, index + 1) : completedFuture(false);
        });
    }

    /** The calls in {@code validators}, or none if another version of this class packed them. */
    private static List<Entry> parse(Validators validators) {
        String[] words = Objects.requireNonNullElse(validators.etag(), "").split(" ", -1);
        List<Entry> entries = new ArrayList<>();
        try {
            for (int at = 0; at + WORDS_PER_CALL <= words.length; at += WORDS_PER_CALL) {
                Call call = new Call(Route.valueOf(words[at + 1]), HttpUrl.get(words[at + 2]));
                entries.add(new Entry(Use.valueOf(words[at]), call, words[at + 3]));
            }
            return entries;
        } catch (IllegalArgumentException unreadable) {
            return List.of();
        }
    }
}
