package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfferedMarkdownTest {
    @AutoClose
    private static final Site SITE = new Site();

    private static final String SHELL =
            "<html lang=en><title>Tides | Site</title><link rel=alternate type=text/markdown href=%s>"
                    + "<div id=root></div><script src=/app.js></script>";

    @Test
    void markdownIsAskedForUnlessTheWholePageIsWanted() {
        String url = SITE.origin.serve("/asked", Answer.html(Site.article("", "")));

        SITE.fetch(url);
        Site.fetch(SITE.engine, url, EngineOptions.NONE.with(Option.RAW, true));

        assertThat(SITE.origin.requests("/asked"))
                .extracting(request -> request.headers().getFirst("Accept").split(",", 2)[0])
                .containsExactly("text/markdown", "text/html");
    }

    @Test
    void itKeepsItsMetadataAndGetsAbsoluteLinksOutsideCode() {
        String markdown = """
                ---
                title: "Tides"
                date: 2024-03-09
                ---
                See [setup](%1$ssetup), ![map](%1$smap.png "Map"), [top](#top) and `a[0](b)`.

                ```js
                calls[0](next)
                ```
                [tables]: %1$stables
                """;

        Document page = SITE.fetch(SITE.origin.serve(
                "/docs/tides", Answer.of("text/markdown", markdown.formatted("").getBytes(UTF_8))));

        assertThat(page.text()).hasToString(markdown.formatted(SITE.origin.url("/docs/")));
        assertThat(page.metadata()).containsEntry("title", "Tides").containsEntry("date", "2024-03-09");
    }

    @Test
    void aShellIsReadThroughItsAlternate() {
        SITE.origin.serve("/md/tides.md", Answer.text("High at [six](six)."));

        Document page = SITE.fetch(SITE.serve(Answer.html(SHELL.formatted("/md/tides.md"))));

        assertThat(page.text()).hasToString("High at [six](" + SITE.origin.url("/md/six") + ").");
        assertThat(page.metadata()).containsEntry("title", "Tides").containsEntry("language", "en");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 404})
    void aShellWhoseAlternateIsNoMarkdownStaysThin(int status) {
        String alternate = SITE.serve(Answer.html(SHELL.formatted("/other.md")).withStatus(status));

        assertThat(SITE.failure(Answer.html(SHELL.formatted(alternate))).reason())
                .isEqualTo(Reason.THIN_CONTENT);
    }
}
