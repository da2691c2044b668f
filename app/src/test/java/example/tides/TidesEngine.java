package example.tides;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code https://tides.example/port/NAME} from the site's API. */
public final class TidesEngine implements Engine {
    public static final Option<Integer> DAYS =
            Option.rendering("days", OptionType.wholeNumber(1, 7), "Tide tables only: days to show. Default 1.");
    public static final Capabilities CAPABILITIES = new Capabilities(List.of("tide tables"), List.of(DAYS));

    private static final EngineOptions DEFAULTS = EngineOptions.NONE.with(DAYS, 1);
    private static final String CANONICAL = "https://tides.example/port/";
    private static final Pattern SPELLINGS = Pattern.compile("https?://(?:www\\.)?tides\\.example/port/([a-z]+)/?");

    private final UpstreamClient client;
    private final String apiUrl;
    private final Duration timeout;

    public TidesEngine(UpstreamClient client, String apiUrl, Duration timeout) {
        this.client = client;
        this.apiUrl = apiUrl;
        this.timeout = timeout;
    }

    @Override
    public String name() {
        return "tides";
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public Optional<FetchRequest> claim(FetchRequest request) {
        Matcher url = SPELLINGS.matcher(request.url());
        if (!url.matches()) {
            return Optional.empty();
        }
        return Optional.of(
                new FetchRequest(CANONICAL + url.group(1), request.options().resolvedAgainst(DEFAULTS), name()));
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        String port = claimed.url().substring(CANONICAL.length());
        int days = claimed.options().get(DAYS).orElseThrow();
        UpstreamRequest request = UpstreamRequest.get(apiUrl + "/tables/" + port + "?days=" + days)
                .trusted();
        return client.session(name(), timeout).send(request, response -> {
            String table = response.requireSuccess().utf8();
            return new Outcome.Fetched(Document.markdown("# Tides at " + port + "\n\n" + table));
        });
    }
}
