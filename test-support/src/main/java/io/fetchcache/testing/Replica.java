package io.fetchcache.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running {@code fetchcache serve}, and a client for it. Closing it kills the process. */
public final class Replica implements AutoCloseable {
    static {
        // The server closes a connection after 30 idle seconds, and would drop a request that set out just then.
        System.setProperty("jdk.httpclient.keepalive.timeout", "20");
    }

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Process process;
    private final int port;
    private final @Nullable String apiKey;
    private final Path log;

    /** A reply, with shortcuts into a document's or a problem's JSON. Absent members read as empty strings. */
    public record Response(HttpResponse<String> http) {
        public int status() {
            return http.statusCode();
        }

        public String body() {
            return http.body();
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(body());
        }

        public String text() {
            return json().path("page_content").asString("");
        }

        public String metadata(String name) {
            return json().path("metadata").path(name).asString("");
        }

        public String errorCode() {
            return json().path("code").asString("");
        }
    }

    Replica(ProcessBuilder command, int port, @Nullable String apiKey) {
        this.port = port;
        this.apiKey = apiKey;
        try {
            log = Product.scratchFile();
            process = command.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    public void awaitReady() {
        Eventually.holds("the server is ready", () -> {
            if (!process.isAlive()) {
                throw new AssertionError("the server exited with " + process.exitValue() + ":\n" + log());
            }
            return send(request("/readyz"))
                    .handle((reply, refused) -> refused == null && reply.status() == 200)
                    .join();
        });
    }

    public int port() {
        return port;
    }

    public Process process() {
        return process;
    }

    public String url(String pathAndQuery) {
        return "http://127.0.0.1:" + port + pathAndQuery;
    }

    /** A GET that carries the API key, if one is set. */
    public HttpRequest.Builder request(String pathAndQuery) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url(pathAndQuery))).timeout(Eventually.PATIENCE);
        return apiKey == null ? request : request.header("Authorization", "Bearer " + apiKey);
    }

    /** A POST of {@code json}. */
    public HttpRequest.Builder request(String path, String json) {
        return request(path).header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json));
    }

    public CompletableFuture<Response> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(Response::new);
    }

    public Response get(String pathAndQuery) {
        return send(request(pathAndQuery)).join();
    }

    public Response post(String path, String json) {
        return send(request(path, json)).join();
    }

    public Response delete(String pathAndQuery) {
        return send(request(pathAndQuery).DELETE()).join();
    }

    /** {@code GET /v1/fetch}, with arguments such as {@code "no_cache=true"}. */
    public Response fetch(String url, String... arguments) {
        return fetchAsync(url, arguments).join();
    }

    public CompletableFuture<Response> fetchAsync(String url, String... arguments) {
        return send(request(Stream.concat(Stream.of("/v1/fetch?url=" + encode(url)), Arrays.stream(arguments))
                .collect(Collectors.joining("&"))));
    }

    public Response purge(String url) {
        return delete("/v1/cache?url=" + encode(url));
    }

    /** The sum of a metric's series that have all of {@code labels}, each given as {@code "result=hit"}. */
    public double metric(String name, String... labels) {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line -> Arrays.stream(labels).allMatch(label -> line.contains(label.replace("=", "=\"") + '"')))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** All that the process has written so far. */
    public String log() {
        return Product.read(log);
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int terminate() {
        process.destroy();
        return Product.awaitExit(process);
    }

    @Override
    public void close() {
        Product.awaitExit(process.destroyForcibly());
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }
}
