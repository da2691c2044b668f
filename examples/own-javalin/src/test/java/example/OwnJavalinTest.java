package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fetchcache.adapter.http.JavalinRoutes;
import io.fetchcache.adapter.http.RestApi;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.javalin.Javalin;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OwnJavalinTest {
    @Test
    void theRestApiAnswersBesideOurOwnRoutes() throws IOException {
        Dispatcher ours = request -> CompletableFuture.completedFuture(Document.markdown("All about " + request.url()));
        Javalin server = Javalin.create(config -> {
            config.routes.get("/hello", context -> context.result("Hello"));
            config.registerPlugin(JavalinRoutes.of(RestApi.of(ours).routes()));
        });
        server.start("127.0.0.1", 0);

        try {
            assertEquals("Hello", get(server, "/hello"));
            assertTrue(get(server, "/v1/fetch?url=https://example.com/").contains("All about https://example.com/"));
        } finally {
            server.stop();
        }
    }

    private static String get(Javalin server, String path) throws IOException {
        try (InputStream body = URI.create("http://127.0.0.1:" + server.port() + path).toURL().openStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
