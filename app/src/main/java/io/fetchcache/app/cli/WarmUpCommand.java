package io.fetchcache.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.sun.net.httpserver.HttpServer;
import io.fetchcache.adapter.mcp.FetchUrlServer;
import io.fetchcache.domain.Document;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/**
 * Loads the classes that a real run loads, for the launcher to put in a class-data archive. It ignores the
 * environment, and fetches only from a loopback server of its own.
 */
@Command(name = "warm-up", hidden = true)
final class WarmUpCommand implements Callable<Integer> {
    private static final byte[] PAGE = """
            <!doctype html><title>Tides</title><nav><a href="/">Home</a></nav>
            <article><h1>Tides</h1><p>The sea rises and falls <em>twice</em> a day, as <a href="/t">tables</a> show.
            <ul><li>Spring<li>Neap</ul><pre>high - low</pre><table><tr><th>Hour<th>Metres<tr><td>6<td>4</table>
            """.getBytes(UTF_8);

    private static final String SESSION = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
            {"jsonrpc":"2.0","id":2,"method":"tools/list"}
            {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"fetch_url","arguments":{"url":"URL"}}}
            """;

    private static final String QUESTION = """
            {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"fetch_url","arguments":{"url":"URL","query":"neap tides"}}}
            """;

    /** Loads the MCP SDK and Jackson on this thread. In a server, their first request would do it on a network thread. */
    static void loadProtocols() {
        FetchUrlServer.builder(request -> completedFuture(Document.markdown("Tides")))
                .build()
                .serve(new ByteArrayInputStream(SESSION.getBytes(UTF_8)), OutputStream.nullOutputStream());
    }

    @Override
    public Integer call() throws IOException {
        HttpServer origin =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        origin.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, PAGE.length);
                exchange.getResponseBody().write(PAGE);
            }
        });
        origin.start();
        Path cache = Files.createTempDirectory("fetchcache-warm-up");
        try {
            String url = "http://127.0.0.1:" + origin.getAddress().getPort() + "/";
            return Math.max(run(cache, (SESSION + QUESTION).replace("URL", url), "mcp"), run(cache, "", "fetch", url));
        } finally {
            origin.stop(0);
            // Not before the exit, since the cache stays open until then.
            try (Stream<Path> files = Files.walk(cache)) {
                files.forEach(file -> file.toFile().deleteOnExit());
            }
        }
    }

    private static int run(Path cache, String input, String... arguments) {
        Shell shell = new Shell(
                Map.of("OMNIFEED_ALLOW_CIDRS", "127.0.0.1/32", "OMNIFEED_CACHE_DIR", cache.toString()),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                OutputStream.nullOutputStream(),
                new PrintWriter(System.err, true, UTF_8));
        return Commands.run(shell, arguments);
    }
}
