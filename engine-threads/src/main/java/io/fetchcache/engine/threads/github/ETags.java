package io.fetchcache.engine.threads.github;

import io.fetchcache.domain.Validators;
import io.fetchcache.engine.threads.github.GitHubApi.Call;
import io.fetchcache.engine.threads.github.GitHubApi.Reply;
import io.fetchcache.engine.threads.github.GitHubApi.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import okhttp3.HttpUrl;

/**
 * The ETag of each call that went into one document. The cache keeps one validator for a document, so they are packed
 * into its {@code etag} as words: use, route, URL and ETag, for one call after the other.
 */
final class ETags {
    /** Stands for the ETag of something that did not exist, such as a README. A real one is in quotes. */
    private static final String MISSING = "missing";

    private static final int WORDS_PER_CALL = 4;

    private final StringJoiner packed = new StringJoiner(" ");
    private boolean complete = true;

    /** Why a call was made. */
    enum Use {
        CONTENT,
        ACCESS_CHECK
    }

    record Entry(Use use, Call call, String etag) {
        boolean wasMissing() {
            return etag.equals(MISSING);
        }
    }

    void add(Call call, Use use, Reply reply) {
        String etag = reply.isMissing() ? MISSING : reply.etag();
        complete &= !etag.isEmpty();
        packed.add(use.name())
                .add(call.route().name())
                .add(call.url().toString())
                .add(etag);
    }

    /** Says that the document has a part with no ETag, so that only reading it again can refresh it. */
    void giveUp() {
        complete = false;
    }

    Optional<Validators> validators(String documentUrl) {
        return complete ? Optional.of(new Validators(documentUrl, packed.toString(), null)) : Optional.empty();
    }

    /** The calls in {@code validators}, or none if another version of this class packed them. */
    static List<Entry> parse(Validators validators) {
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
