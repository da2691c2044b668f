package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Renders real frameworks' apps through the packaged server, in a real browser. */
class BrowserIT {
    private static final Origin ORIGIN = Origin.start();
    private static final String TEXT =
            "Spring tides come twice a month, when the sun and the moon pull along one line.";
    private static final Answer SHELL = Answer.html("<div id=root></div><script>root.innerHTML = atob('%s')</script>"
            .formatted(Base64.getEncoder().encodeToString(("<p>" + TEXT).getBytes(UTF_8))));

    private static Replica server;

    @BeforeAll
    static void start() {
        server = withBrowser().serve();
    }

    @AfterAll
    static void stop() {
        server.close();
        ORIGIN.close();
    }

    @Test
    void tenCallersOfAReactAppCostOneRender() throws IOException {
        serveScript("/react.js", "react/umd/react.production.min.js");
        serveScript("/react-dom.js", "react-dom/umd/react-dom.production.min.js");
        ORIGIN.serve("/tides.txt", Answer.text(TEXT));
        String url = ORIGIN.serve("/react", Answer.html("""
                <!doctype html><title>Tides</title><div id=root></div>
                <script src=/react.js></script><script src=/react-dom.js></script><script>
                function App() {
                  const [text, setText] = React.useState('Loading…');
                  React.useEffect(() => { fetch('/tides.txt').then(reply => reply.text()).then(setText) }, []);
                  return React.createElement('main', null, React.createElement('p', null, text));
                }
                ReactDOM.createRoot(root).render(React.createElement(App))</script>"""));

        List<CompletableFuture<Response>> callers =
                Stream.generate(() -> server.fetchAsync(url)).limit(10).toList();

        assertThat(callers)
                .allSatisfy(caller -> assertThat(caller.join().text()).isEqualTo(TEXT));
        assertThat(server.fetch(url).metadata("renderer")).isEqualTo("browser");
        assertThat(ORIGIN.requests("/tides.txt")).hasSize(1);
    }

    @Test
    void eachHashRouteOfADocsifySiteIsAPageOfItsOwn() throws IOException {
        serveScript("/docsify.js", "docsify/dist/docsify.min.js");
        ORIGIN.serve("/docs/README.md", Answer.text("# Harbour\n\n" + TEXT));
        ORIGIN.serve(
                "/docs/neaps.md",
                Answer.text("# Neaps\n\nNeap tides are the weakest of the month.\n\n```sh\ntide --low\n```"));
        String site = ORIGIN.serve("/docs/", Answer.html("""
                <!doctype html><div id=app></div><script>window.$docsify = {noEmoji: true}</script><script src=/docsify.js></script>"""));

        assertThat(server.fetch(site).text()).contains(TEXT);
        assertThat(server.fetch(site + "#/neaps").text())
                .contains("Neap tides are the weakest of the month.", "```sh\ntide --low\n```")
                .doesNotContain(TEXT);
    }

    @Test
    void aWallThatAScriptDrawsIsStillAnError() {
        String url = ORIGIN.serve("/wall", Answer.html("<div id=root></div><script>location = '/challenge'</script>"));
        ORIGIN.serve(
                "/challenge",
                Answer.html("<title>Just a moment...</title><p>Checking your browser<script></script>")
                        .withStatus(403));

        assertThat(server.fetch(url).errorCode()).isEqualTo("captcha");
    }

    @Test
    void aPageThatNeedsNoBrowserStartsNoneAndNoBrowserOutlivesAKilledServer() {
        try (Replica doomed = withBrowser().serve()) {
            assertThat(doomed.fetch(ORIGIN.serve("/plain", Answer.html("<p>" + TEXT)))
                            .text())
                    .isEqualTo(TEXT);
            assertThat(doomed.process().descendants()).isEmpty();

            assertThat(doomed.fetch(ORIGIN.serve("/shell", SHELL)).text()).isEqualTo(TEXT);
            List<ProcessHandle> browser = doomed.process().descendants().toList();
            assertThat(browser).isNotEmpty();
            doomed.process().destroyForcibly();

            // A process that has ended but was not yet collected still exists, and has no command.
            Eventually.holds(
                    "the browser exits",
                    () -> browser.stream()
                            .allMatch(process -> process.info().command().isEmpty()));
        }
    }

    @Test
    void withoutABrowserTheErrorSaysHowToTurnOneOn() {
        Product.Result result = Product.onLoopback().run("fetch", ORIGIN.serve("/unrendered", SHELL));

        assertThat(result.stderr()).contains("no readable content", "OMNIFEED_BROWSER=auto");
    }

    @Test
    void aBrowserThatIsNotThereIsABadSetting() {
        Product.Result result = Product.onLoopback()
                .with("OMNIFEED_BROWSER", "/no/such/browser")
                .run("mcp");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr()).contains("OMNIFEED_BROWSER", "/no/such/browser");
    }

    private static Product withBrowser() {
        return Product.onLoopback()
                .with("OMNIFEED_BROWSER", System.getenv().getOrDefault("CHROMIUM", "auto"))
                .with("OMNIFEED_BROWSER_SANDBOX", "false");
    }

    private static void serveScript(String path, String file) throws IOException {
        ORIGIN.serve(
                path,
                Answer.of(
                        "text/javascript", Files.readAllBytes(Product.ROOT.resolve("it-tests/node_modules/" + file))));
    }
}
