package io.fetchcache.engine.threads.stackexchange;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.SiteUrls;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads a question on Stack Overflow or any other Stack Exchange site, with its answers and comments. Thread-safe.
 *
 * <pre>{@code
 * Engine stackExchange = StackExchangeEngine.builder(client).key(key).build();
 * }</pre>
 */
public final class StackExchangeEngine implements Engine {
    public static final String NAME = "stackexchange";
    public static final Capabilities CAPABILITIES =
            new Capabilities(List.of("Stack Overflow and Stack Exchange questions"), ThreadOptions.ALL);

    private final UpstreamClient client;
    private final String apiUrl;
    private final String key;
    private final Duration timeout;

    private StackExchangeEngine(Builder settings) {
        client = settings.client;
        apiUrl = settings.apiUrl;
        key = settings.key;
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

    @Override
    public Optional<FetchRequest> claim(FetchRequest request) {
        return PostUrl.parse(request.url())
                .map(url -> new FetchRequest(url.canonical(), ThreadOptions.formatAndCaps(request.options()), NAME));
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        return Futures.attempt(() -> {
            PostUrl url = PostUrl.parse(claimed.url())
                    .orElseThrow(
                            () -> FetchException.invalidRequest("That is not a Stack Exchange question or answer."));
            UpstreamSession session = client.session(NAME, timeout);
            StackExchangeApi api = new StackExchangeApi(session, apiUrl, key, url.site());
            return Futures.then(
                    new QuestionReader(api, url, Caps.of(claimed.options())).read(),
                    read -> ApiRequests.render(session, () -> read.render(claimed.options())));
        });
    }

    @Override
    public boolean allowsFallbackAfter(FetchException failure) {
        return ApiRequests.mayAskTheSite(failure);
    }

    /** The settings of the engine. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private String apiUrl = "https://api.stackexchange.com";
        private String key = "";
        private Duration timeout = Duration.ofMinutes(1);

        private Builder(UpstreamClient client) {
            this.client = client;
        }

        /** The scheme, host and port of the API. It is trusted: the address guard skips it, and it gets the key. */
        public Builder apiUrl(String url) {
            apiUrl = SiteUrls.baseUrl("apiUrl", url);
            return this;
        }

        /** An app's key, which raises the quota from 300 calls a day to 10,000. By default there is none. */
        public Builder key(String value) {
            key = value.strip();
            return this;
        }

        /** For all the requests of one fetch; a minute by default. */
        public Builder timeout(Duration limit) {
            timeout = Checks.positive("timeout", limit);
            return this;
        }

        public StackExchangeEngine build() {
            return new StackExchangeEngine(this);
        }
    }
}
