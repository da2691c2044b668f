package io.fetchcache.engine.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class Crawl4aiTest {
    private static final Answer SHELL = Answer.html("<div id=root></div><script src=/app.js></script>");
    private static final EngineOptions SCAN = EngineOptions.NONE.with(Option.SCAN_FULL_PAGE, true);
    private static final String RENDERED = """
            "success": true, "status_code": 200, "html": "<title>Tides</title><p>High at six",
            "markdown": {"fit_markdown": "High at six", "raw_markdown": "Menu High at six"}""";

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final Origin server = Origin.start();

    private final List<JsonNode> asked = new CopyOnWriteArrayList<>();
    private final Crawl4ai renderer =
            Crawl4ai.builder(site.client, server.url("/crawl")).token("key").build();
    private final PageEngine engine =
            PageEngine.builder(site.client).renderer(renderer).build();

    private void answer(String resultFields) {
        server.serve("/crawl", exchange -> {
            asked.add(JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
            Answer.json("{\"success\": true, \"results\": [{" + resultFields + "}]}")
                    .handle(exchange);
        });
    }

    private FetchException scanFailure() {
        return Site.failureOf(() -> Site.fetch(engine, site.serve(SHELL), SCAN));
    }

    @Test
    void rendersAShellWithItsRouteAndKeepsNoValidators() {
        answer(RENDERED);
        String url = site.serve(SHELL.withHeader("ETag", "\"shell\"")) + "#/today";

        Document page = Site.fetch(engine, url, EngineOptions.NONE);

        assertThat(page.text()).hasToString("High at six");
        assertThat(page.metadata()).containsEntry("title", "Tides").containsEntry("renderer", "crawl4ai");
        assertThat(page.hints().validators()).isEmpty();
        assertThat(asked.get(0).at("/urls/0").asString()).isEqualTo(url);
        assertThat(asked.get(0).at("/browser_config/params/user_agent").asString())
                .startsWith("fetchcache");
        assertThat(server.requests().get(0).headers().getFirst("Authorization")).isEqualTo("Bearer key");
    }

    @Test
    void aScanGoesStraightToTheBrowser() {
        answer(RENDERED);

        Document page = Site.fetch(engine, site.serve(SHELL), SCAN.with(Option.RAW, true));

        assertThat(page.text()).hasToString("Menu High at six");
        assertThat(asked.get(0).at("/crawler_config/params/scan_full_page").asBoolean())
                .isTrue();
        assertThat(asked.get(0).at("/crawler_config/params/max_scroll_steps").asInt())
                .isGreaterThan(10);
        assertThat(site.origin.requests()).isEmpty();
    }

    @Test
    void aFailedFilterLeavesTheWholeText() {
        answer(RENDERED.replace("\"High at six\"", "\"Error generating fit markdown: x\""));

        assertThat(Site.fetch(engine, site.serve(SHELL), SCAN).text()).hasToString("Menu High at six");
    }

    @Test
    void pagesWallsAndCredentialsNeverReachTheBrowser() {
        answer(RENDERED);
        String wall = site.serve(Answer.html("<title>Just a moment...</title><script></script>"));
        String secret = site.serve(SHELL).replace("://", "://me:secret@");

        Site.fetch(engine, site.serve(Answer.html("<p>Short.")), EngineOptions.NONE);

        assertThat(Site.failureOf(() -> Site.fetch(engine, wall, EngineOptions.NONE))
                        .reason())
                .isEqualTo(Reason.CAPTCHA);
        assertThat(Site.failureOf(() -> Site.fetch(engine, secret, SCAN)).reason())
                .isEqualTo(Reason.THIN_CONTENT);
        assertThat(asked).isEmpty();
    }

    @Test
    void theGuardChecksAUrlBeforeItIsHandedOver() {
        answer(RENDERED);
        try (UpstreamClient guarded = Site.client(AddressGuard.PUBLIC_ONLY)) {
            PageEngine strict = PageEngine.builder(guarded)
                    .renderer(Crawl4ai.builder(guarded, server.url("")).build())
                    .build();

            FetchException refusal = Site.failureOf(() -> Site.fetch(strict, site.serve(SHELL), SCAN));

            assertThat(refusal.reason()).isEqualTo(Reason.INVALID_REQUEST);
            assertThat(asked).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NOT_FOUND      | "success": true, "status_code": 404, "markdown": {"raw_markdown": "No such page"}
            NOT_FOUND      | "success": true, "status_code": 301, "redirected_status_code": 404
            THIN_CONTENT   | "success": false, "status_code": null
            THIN_CONTENT   | "success": true, "status_code": null
            CAPTCHA        | "success": true, "html": "<title>Just a moment...</title><script></script>"
            """)
    void aResultIsJudgedLikeAPage(Reason expected, String fields) {
        answer(fields);

        assertThat(scanFailure().reason()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"504, TIMEOUT", "401, ERROR", "404, ERROR", "200, BAD_RESPONSE"})
    void theServersOwnFailureIsNotThePages(int status, Reason expected) {
        server.serve("/crawl", Answer.html("<p>No").withStatus(status));

        FetchException failure = scanFailure();

        assertThat(failure).hasMessageContaining("renderer");
        assertThat(failure.reason()).isEqualTo(expected);
        assertThat(failure.upstreamStatus()).isEmpty();
    }

    @Test
    void aGeneric500LeavesTheDirectFetchesOwnOutcome() {
        server.serve(
                "/crawl", Answer.json("{\"error\": \"Internal server error\"}").withStatus(500));
        Answer wall = Answer.html("<title>Just a moment...</title><script></script>");

        assertThat(reasonOf(SHELL, EngineOptions.NONE)).isEqualTo(Reason.THIN_CONTENT);
        assertThat(reasonOf(SHELL, SCAN)).isEqualTo(Reason.THIN_CONTENT);
        assertThat(reasonOf(wall, SCAN)).isEqualTo(Reason.CAPTCHA);
        assertThat(Site.fetch(engine, site.serve(Answer.html("<p>Short.")), SCAN)
                        .notice()
                        .orElseThrow())
                .contains("not scrolled");
        assertThat(reasonOf(Answer.status(429), SCAN)).isEqualTo(Reason.HTTP_429);
        assertThat(server.requests()).as("one load of the browser for each").hasSize(5);
    }

    private Reason reasonOf(Answer page, EngineOptions options) {
        return Site.failureOf(() -> Site.fetch(engine, site.serve(page), options))
                .reason();
    }

    @Test
    void healthFollowsTheServer() {
        assertThat(Site.failureOf(() -> renderer.checkHealth().join())).hasMessageContaining("/health");
        server.serve("/health", Answer.json("{}"));

        renderer.checkHealth().join();
    }

    @Test
    void refusesBadSettings() {
        assertThatIllegalArgumentException().isThrownBy(() -> Crawl4ai.builder(site.client, "crawl4ai:11235"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Crawl4ai.builder(site.client, server.url("")).waitUntil("soon"))
                .withMessageContaining("networkidle");
    }
}
