package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TIMEOUT;
import static io.fetchcache.engine.core.Fetching.awaitIdle;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.redirect;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Validators;
import io.fetchcache.support.Futures;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RedirectsTest {
    @AutoClose
    private final Origin origin = Origin.start();

    @AutoClose
    private final Origin elsewhere = Origin.start();

    @AutoClose
    private final UpstreamClient client = onLoopback().build();

    @Test
    void urlsAndLocationsArriveAsABrowserSendsThem() throws IOException {
        try (RawServer server = new RawServer((socket, head) -> RawServer.write(
                socket,
                head.startsWith("GET /menu")
                        ? "HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /größe\r\n\r\n"
                        : "HTTP/1.1 200 OK\r\n\r\nok"))) {
            assertThat(text(client, server.url("/menu du jour/Zürich?t=a|b&f[x]=1&q=a+b%2Bc&off=5%"))
                            .join())
                    .isEqualTo("ok");

            assertThat(server.heads.get(0))
                    .startsWith("GET /menu%20du%20jour/Z%C3%BCrich?t=a|b&f[x]=1&q=a+b%2Bc&off=5% ")
                    .contains("User-Agent: fetchcache/");
            assertThat(server.heads.get(1)).startsWith("GET /gr%C3%B6%C3%9Fe ");
        }
    }

    @Test
    void aCookieLastsForOneFetch() {
        String url = origin.serve("/a", exchange -> {
            boolean seen = "seen=1".equals(exchange.getRequestHeaders().getFirst("Cookie"));
            (seen ? Answer.text("page") : redirect("/a").withHeader("Set-Cookie", "seen=1")).handle(exchange);
        });

        assertThat(text(client, url).join()).isEqualTo("page");
        assertThat(text(client, url).join()).isEqualTo("page");
        assertThat(origin.requests()).hasSize(4);
    }

    @Test
    void aLoopEndsAfterTenRedirects() {
        origin.serve("/y", redirect("/x"));

        assertThat(failureOf(text(client, origin.serve("/x", redirect("/y")))))
                .hasMessageContaining("too many redirects");
        assertThat(origin.requests()).hasSize(11);
        awaitIdle(client);
    }

    @Test
    void anEnginesOwnRedirectsShareTheCount() {
        origin.serve("/refresh", Answer.text("/x"));
        UpstreamRequest first = UpstreamRequest.get(origin.serve("/x", redirect("/refresh")));

        assertThat(failureOf(refreshForEver(client.session("page", TIMEOUT), first)))
                .hasMessageContaining("too many redirects");
        assertThat(origin.requests()).hasSize(11);
    }

    private static CompletableFuture<Void> refreshForEver(UpstreamSession session, UpstreamRequest request) {
        return Futures.then(
                session.send(request, response -> response.redirectTo(response.utf8())),
                next -> refreshForEver(session, next));
    }

    @Test
    void aRedirectCanBeReadInsteadOfFollowed() {
        UpstreamRequest request =
                UpstreamRequest.get(origin.serve("/s/1", redirect("/thread"))).withoutRedirects();

        assertThat(client.session("page", TIMEOUT)
                        .send(request, UpstreamResponse::location)
                        .join())
                .contains(HttpUrl.get(origin.url("/thread")));
        assertThat(origin.requests()).hasSize(1);
    }

    @Test
    void aRedirectToAnotherSchemeFails() {
        assertThat(failureOf(text(client, origin.serve("/", redirect("ftp://files.example/")))))
                .hasMessageContaining("not an http or https URL");
    }

    @Test
    void credentialsAndPostedBodiesStayAtTheirOrigin() {
        origin.serve("/b", redirect(elsewhere.serve("/c", Answer.text("page"))).withStatus(307));
        HttpUrl url =
                HttpUrl.get(origin.serve("/a", redirect("/b").withStatus(307)).replace("//", "//me:p%40ss@"));

        assertThat(text(client, UpstreamRequest.post(url, "text/plain", "secret"))
                        .join())
                .isEqualTo("page");

        assertThat(origin.requests()).hasSize(2).allSatisfy(request -> {
            assertThat(request.method()).isEqualTo("POST");
            assertThat(request.headers().getFirst("Authorization")).isEqualTo(Credentials.basic("me", "p@ss"));
        });
        assertThat(elsewhere.requests().get(0).method()).isEqualTo("GET");
        assertThat(elsewhere.requests().get(0).headers().getFirst("Authorization"))
                .isNull();
    }

    @Test
    void validatorsGoOnlyToTheUrlThatIssuedThem() {
        origin.serve(
                "/new",
                Answer.text("page").withHeader("ETag", "\"1\"").withHeader("Cache-Control", "private, no-store"));
        UpstreamRequest request = UpstreamRequest.get(origin.serve("/old", redirect("/new")));
        CacheHints hints = client.session("page", TIMEOUT)
                .send(request, UpstreamResponse::hints)
                .join();

        assertThat(hints)
                .isEqualTo(new CacheHints(Optional.of(new Validators(origin.url("/new"), "\"1\"", null)), true));
        assertThat(client.session("page", TIMEOUT)
                        .send(request.validators(hints.validators()), UpstreamResponse::isNotModified)
                        .join())
                .isTrue();
        assertThat(origin.requests("/old").get(1).headers().getFirst("If-None-Match"))
                .isNull();
    }
}
