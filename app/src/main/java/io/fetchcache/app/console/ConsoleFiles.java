package io.fetchcache.app.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.io.Resources;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The console's static files, from the jar. They hold nothing of the server's state, so they need no key. */
public final class ConsoleFiles {
    private static final String OURS = "io/fetchcache/app/console/";
    private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/dist/";

    private static final List<String> ASSETS = List.of(
            OURS + "api.js",
            OURS + "charts.js",
            OURS + "console.js",
            OURS + "markdown.js",
            OURS + "reader.js",
            OURS + "status.js",
            OURS + "view.js",
            OURS + "console.css",
            OURS + "icon.svg",
            "META-INF/resources/webjars/marked/18.1.3/lib/marked.esm.js",
            UPLOT + "uPlot.iife.min.js",
            UPLOT + "uPlot.min.css");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** With trusted types required and no policy allowed, a script cannot turn a string into markup even by mistake. */
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private ConsoleFiles() {}

    public static List<Route> routes() {
        return Stream.concat(
                        Stream.of(route("/", OURS + "index.html")),
                        ASSETS.stream()
                                .map(asset -> route("/console" + asset.substring(asset.lastIndexOf('/')), asset)))
                .toList();
    }

    private static Route route(String path, String resource) {
        String type = Objects.requireNonNull(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)));
        Reply reply = Reply.of(200, type, List.of(ByteBuffer.wrap(read(resource))))
                .withHeader("Content-Security-Policy", CONTENT_POLICY)
                .withHeader("X-Content-Type-Options", "nosniff")
                .withHeader("Cache-Control", "no-cache");
        return new Route("GET", path, call -> completedFuture(reply));
    }

    private static byte[] read(String resource) {
        try {
            return Resources.toByteArray(Resources.getResource(resource));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
