package io.fetchcache.bench.hits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fetchcache.bench.Samples;
import io.fetchcache.bench.hits.Servers.Server;
import io.fetchcache.bench.hits.Transport.Request;
import io.fetchcache.testing.Product;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** One contender under one workload, and what wrk has measured of it. */
final class Trial {
    private static final int CONNECTIONS = 32;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Workload workload;
    final Contender contender;
    final Samples rates = new Samples();
    final Samples cpuMicros = new Samples();

    private final Server server;
    private final Path script;
    private final Path requests;
    private int shortestText = Integer.MAX_VALUE;

    Trial(Workload workload, Contender contender, Servers servers) throws IOException {
        this.workload = workload;
        this.contender = contender;
        server = servers.get(contender);
        script = servers.scratchFile(Servers.resource("requests.lua"));
        requests = servers.scratchFile(workload.pages().stream()
                .map(page -> onTheWire(workload.transport().request(page)))
                .collect(joining("\0")));
    }

    /** Asks for every page, which also puts it in the contender's cache, and compares the text with the origin's. */
    void checkReplies() throws IOException, InterruptedException {
        for (Page page : workload.pages()) {
            Request request = workload.transport().request(page);
            HttpRequest.Builder call = HttpRequest.newBuilder(URI.create(address() + request.target()))
                    .method(request.method(), BodyPublishers.ofString(request.body()));
            request.headers().forEach(call::header);
            String reply = HTTP.send(call.build(), BodyHandlers.ofString()).body();
            String text = workload.transport().textIn(reply);
            if (!text.equals(page.expected())) {
                throw new IllegalStateException(this + " has the wrong text for " + page.url() + ": "
                        + reply.substring(0, Math.min(300, reply.length())));
            }
            shortestText = Math.min(shortestText, text.getBytes(UTF_8).length);
        }
    }

    /** Runs one second of load, and keeps its figures. */
    void measure() {
        Duration before = server.cpuTime();
        Run run = load(1);
        rates.add(run.requests() * 1e6 / run.micros());
        cpuMicros.add(server.cpuTime().minus(before).toNanos() / 1e3 / run.requests());
    }

    void warmUp(int seconds) {
        load(seconds);
    }

    private record Run(long requests, long micros, long bytes, long failed) {}

    private Run load(int seconds) {
        ProcessBuilder wrk = new ProcessBuilder(
                "wrk",
                "-t1",
                "-c" + CONNECTIONS,
                "-d" + seconds,
                "--timeout",
                "10",
                "-s" + script,
                address(),
                "--",
                requests.toString());
        Product.Result result = Product.run(wrk, new byte[0]);
        if (result.exitCode() != 0) {
            throw new IllegalStateException("wrk failed on " + this + ": " + result.stderr());
        }
        List<String> lines = result.stdout().lines().toList();
        long[] figures = Arrays.stream(lines.get(lines.size() - 1).split(" "))
                .mapToLong(Long::parseLong)
                .toArray();
        Run run = new Run(figures[0], figures[1], figures[2], figures[3]);
        // MCP and the loader report a failure under status 200, but in a short reply.
        if (run.failed() > 0 || run.bytes() < run.requests() * shortestText) {
            throw new IllegalStateException(this + " failed some requests:\n" + result.stdout());
        }
        return run;
    }

    private String address() {
        return "http://127.0.0.1:" + server.port();
    }

    private String onTheWire(Request request) {
        StringBuilder text = new StringBuilder(request.method() + " " + request.target() + " HTTP/1.1\r\n");
        text.append("Host: 127.0.0.1:" + server.port() + "\r\n");
        request.headers().forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
        if (!request.body().isEmpty()) {
            text.append("Content-Length: " + request.body().getBytes(UTF_8).length + "\r\n");
        }
        return text + "\r\n" + request.body();
    }

    @Override
    public String toString() {
        return workload.name() + ", " + contender.label;
    }
}
