package io.fetchcache.engine.browser;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/** A real browser for the tests. It can reach 127.0.0.1 alone, and looks up no name but {@code site.test}. */
final class Browsers {
    static final Path PROGRAM = Optional.ofNullable(System.getenv("CHROMIUM"))
            .map(Path::of)
            .or(() -> BrowserFinder.find(System.getenv("PATH")))
            .orElseThrow(
                    () -> new AssertionError("Put chromium on PATH, or name the browser in the CHROMIUM variable."));

    private Browsers() {}

    static UpstreamClient.Builder client(List<String> lookups) {
        return UpstreamClient.builder()
                .guard(AddressGuard.allowing(List.of("127.0.0.1")))
                .hostBudget(new HostBudget(8, Duration.ZERO))
                .dns(host -> {
                    lookups.add(host);
                    if (!host.equals("site.test") && !host.matches("127\\.0\\.0\\.\\d")) {
                        throw new UnknownHostException(host);
                    }
                    return List.of(InetAddress.getByName(host.equals("site.test") ? "127.0.0.1" : host));
                });
    }

    static LocalBrowser.Builder browser(UpstreamClient client) {
        // The sandbox works neither for root nor on many CI machines, and the tests load only their own pages.
        return LocalBrowser.builder(client, PROGRAM).sandbox(false).timeout(Duration.ofSeconds(60));
    }

    static CompletableFuture<String> html(LocalBrowser browser, String url) {
        return browser.render(HttpUrl.get(url), EngineOptions.NONE).thenApply(page -> page.html());
    }
}
