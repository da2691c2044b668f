package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.EngineRouter;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.page.PageEngine;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.client.TestRestTemplate;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"server.address=127.0.0.1", "reader.allowed-ranges=127.0.0.1"})
class ReaderApplicationTest {
    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer origin;

    @Autowired
    private TestRestTemplate http;

    @Autowired
    private UpstreamClient client;

    @AfterEach
    void stopTheOrigin() {
        origin.stop(0);
    }

    @Test
    void aPageIsFetchedOnceAndThenCached() throws IOException {
        String url = serve("text/html", """
                <title>Tides</title>
                <script type="application/ld+json">{"@type": "NewsArticle", "author": {"name": "Harbour Office"}}</script>
                <p>Spring tides come twice a month.</p>
                """);

        http.getForObject("/read?url={url}", ReaderController.Page.class, url);
        ReaderController.Page again = http.getForObject("/read?url={url}", ReaderController.Page.class, url);

        assertThat(again.markdown()).isEqualTo("Spring tides come twice a month.");
        assertThat(again.metadata()).containsEntry("author", "Harbour Office").containsEntry("cache", "hit");
        assertThat(requests).hasValue(1);
    }

    @Test
    void anEngineThatUsesJackson3RunsBesideSpringsJackson2() throws IOException {
        String api = serve("application/json", """
                {"id": 1, "type": "story", "title": "Tide tables", "author": "a", "created_at_i": 0, "children": []}
                """);
        EngineRouter engines = EngineRouter.builder(PageEngine.builder(client).build())
                .engine(HackerNewsEngine.builder(client).algoliaUrl(api).firebaseUrl(api).build())
                .build();

        // Naming a format turns off the fallback to the site's own page.
        FetchRequest story = FetchRequest.of(
                "https://news.ycombinator.com/item?id=1", EngineOptions.NONE.with(Option.FORMAT, Format.TOON));

        assertThat(engines.dispatch(story).join().text().toString()).contains("title: Tide tables");
    }

    private String serve(String contentType, String body) throws IOException {
        origin = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        origin.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.getResponseHeaders().add("Content-Type", contentType);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        origin.start();
        return "http://127.0.0.1:" + origin.getAddress().getPort();
    }
}
