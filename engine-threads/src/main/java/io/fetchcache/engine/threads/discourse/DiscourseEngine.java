package io.fetchcache.engine.threads.discourse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.RecognizingEngine;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;

/**
 * Reads a whole topic from a Discourse forum. Thread-safe.
 *
 * <pre>{@code
 * Engine discourse = DiscourseEngine.builder(client).hosts(List.of("forum.example.com")).build();
 * }</pre>
 *
 * <p>Discourse runs on any host, so this engine claims every URL that has the shape of a topic's. Unless the host is
 * listed, the router first fetches the URL as a page, and the engine takes over only if that page is a forum's.
 */
public final class DiscourseEngine implements RecognizingEngine {
    public static final String NAME = "discourse";
    public static final Capabilities CAPABILITIES = new Capabilities(List.of("Discourse topics"), ThreadOptions.ALL);

    private static final int HEAD_BYTES = 64 << 10;
    private static final int MAX_RECOGNIZED_FORUMS = 1000;

    private final UpstreamClient client;
    private final Set<String> hosts;
    private final Duration timeout;
    private final Set<String> recognized = ConcurrentHashMap.newKeySet();

    private DiscourseEngine(Builder settings) {
        client = settings.client;
        hosts = settings.hosts;
        timeout = settings.timeout;
    }

    public static Builder builder(UpstreamClient client) {
        return new Builder(client);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    /**
     * Only a listed host's spellings are reduced to one. Elsewhere {@code /t/a/1/2} may be another page than
     * {@code /t/a/1}, and what this process has recognised must not change a key that other replicas share.
     */
    @Override
    public Optional<FetchRequest> claim(FetchRequest request) {
        EngineOptions options = request.options();
        if (options.isOn(Option.RAW) || options.isOn(Option.SCAN_FULL_PAGE)) {
            return Optional.empty();
        }
        return TopicUrl.parse(request.url())
                .map(url -> new FetchRequest(
                        hosts.contains(url.host()) ? url.canonical() : request.url(),
                        ThreadOptions.formatAndCaps(options),
                        NAME));
    }

    @Override
    public boolean needsPage(FetchRequest claimed) {
        TopicUrl url = topicOf(claimed);
        return !hosts.contains(url.host()) && !recognized.contains(url.forum());
    }

    @Override
    public Optional<FetchRequest> recognize(FetchRequest claimed, UpstreamResponse page) {
        if (!page.isSuccess() || !isForumPage(page)) {
            return Optional.empty();
        }
        // The forum may have moved. If the redirects did not end at a topic, they led to its login page.
        TopicUrl url = TopicUrl.parse(page.url().toString()).orElseGet(() -> topicOf(claimed));
        if (recognized.size() >= MAX_RECOGNIZED_FORUMS) {
            recognized.clear();
        }
        recognized.add(url.forum());
        return Optional.of(new FetchRequest(url.canonical(), claimed.options(), NAME));
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        return Futures.attempt(() -> {
            UpstreamSession session = client.session(NAME, timeout);
            TopicReader reader = new TopicReader(session, topicOf(claimed), Caps.of(claimed.options()));
            return Futures.then(
                    reader.read(),
                    read -> ApiRequests.render(session, reader.textLength(), () -> read.render(claimed.options())));
        });
    }

    @Override
    public boolean allowsFallbackAfter(FetchException failure) {
        return ApiRequests.isOutage(failure);
    }

    private static boolean isForumPage(UpstreamResponse page) {
        // The header also marks a reply that is not HTML, as when the forum sends Markdown.
        if (page.header("X-Discourse-Route").isPresent()) {
            return true;
        }
        try {
            String head = new String(page.body().readNBytes(HEAD_BYTES), UTF_8);
            return head.contains("Discourse")
                    && Jsoup.parse(head).selectFirst("meta[name=generator][content~=^Discourse\\b]") != null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static TopicUrl topicOf(FetchRequest claimed) {
        return TopicUrl.parse(claimed.url())
                .orElseThrow(() -> FetchException.invalidRequest("That is not a Discourse topic."));
    }

    /** The settings of the engine. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private Set<String> hosts = Set.of();
        private Duration timeout = Duration.ofMinutes(1);

        private Builder(UpstreamClient client) {
            this.client = client;
        }

        /** Host names that are known to be forums. They need no first request, and a topic's spellings share an entry. */
        public Builder hosts(Collection<String> names) {
            hosts = names.stream()
                    .map(name -> name.strip().toLowerCase(Locale.ROOT))
                    .collect(Collectors.toUnmodifiableSet());
            return this;
        }

        /** For all the requests of one topic; a minute by default. */
        public Builder timeout(Duration limit) {
            timeout = Checks.positive("timeout", limit);
            return this;
        }

        public DiscourseEngine build() {
            return new DiscourseEngine(this);
        }
    }
}
