package io.fetchcache.adapter.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A Javalin on a free loopback port, and a client for it. */
final class TestServer implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Javalin javalin;

    TestServer(Consumer<JavalinConfig> setUp) {
        javalin = Javalin.create(setUp).start("127.0.0.1", 0);
    }

    Server jetty() {
        return javalin.jettyServer().server();
    }

    /** For connections that are opened from now on. */
    void setIdleTimeout(Duration timeout) {
        ((ServerConnector) jetty().getConnectors()[0]).setIdleTimeout(timeout.toMillis());
    }

    HttpResponse<String> get(String path, String... headers) {
        return send("GET", path, "", headers);
    }

    HttpResponse<String> send(String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + javalin.port() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Opens a connection and sends {@code text} on it as it is. */
    Socket open(String text) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(16 * 1024);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), javalin.port()));
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    /** A request's line and headers, after which the server is to close the connection. */
    static String lastRequest(String methodAndPath, String... headers) {
        return request(
                methodAndPath,
                Stream.concat(Stream.of(headers), Stream.of("Connection: close"))
                        .toArray(String[]::new));
    }

    static String request(String methodAndPath, String... headers) {
        return methodAndPath + " HTTP/1.1\r\nHost: localhost\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n";
    }

    /** Everything that the server sends until it closes the connection. */
    static String rest(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    static JsonNode json(HttpResponse<String> reply) {
        return JsonMapper.shared().readTree(reply.body());
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
