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
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Background jobs over REST, on three workers with storing off. */
class JobsIT {
    private static final int WORKERS = 3;
    private static final int QUEUE = 70;
    private static final int PAIRS = 69;
    private static final int BATCH = 100;
    private static final String LINE = "x".repeat(63) + "\n";

    @AutoClose
    private static final Origin origin = Origin.start();

    /** The bytes in flight are a share of the heap, and must have room for the three largest documents at once. */
    @AutoClose
    private static final Replica server = Product.onLoopback()
            .withJavaOptions("-Xmx768m")
            .with("OMNIFEED_CACHE_ENABLED", "false")
            .with("OMNIFEED_PAGE_TIMEOUT", "10m")
            .with("OMNIFEED_JOB_WORKERS", Integer.toString(WORKERS))
            .with("OMNIFEED_JOB_MAX_QUEUED", Integer.toString(QUEUE))
            .serve();

    private record Submitted(String id, String ticket) {
        static Submitted from(Response reply) {
            assertThat(reply.status()).as(reply.body()).isEqualTo(202);
            return new Submitted(
                    reply.json().path("id").asString(),
                    reply.json().path("ticket").asString());
        }

        void withdraw() {
            assertThat(server.delete("/v1/jobs/" + id + "/tickets/" + ticket).status())
                    .isEqualTo(204);
        }

        CompletableFuture<Response> collect() {
            return server.send(server.request("/v1/jobs/" + id + "?wait=80&max_chars=100"));
        }
    }

    @Test
    void aJobAndADirectRequestShareAFetchAndOneWithdrawalLeavesTheOtherItsResult() throws InterruptedException {
        double joinsBefore = server.metric("omnifeed_cache_joins_total");
        Origin.Stall stall = origin.stall("/shared", Answer.text("for everyone"));
        Submitted leaving = submit(origin.url("/shared"));
        Submitted staying = submit(origin.url("/shared"));
        stall.awaitArrival();
        CompletableFuture<Response> direct = server.fetchAsync(origin.url("/shared"));
        Eventually.holds("the direct request joined", () -> server.metric("omnifeed_cache_joins_total") > joinsBefore);

        leaving.withdraw();
        stall.release();

        assertThat(staying.id()).isEqualTo(leaving.id());
        assertThat(staying.collect().join().json().at("/document/page_content").asString())
                .isEqualTo("for everyone");
        assertThat(direct.join().text()).isEqualTo("for everyone");
        assertThat(origin.requests("/shared")).hasSize(1);
    }

    @Test
    void theLastWithdrawalClosesTheUpstreamConnection() throws InterruptedException {
        CountDownLatch sending = new CountDownLatch(1);
        CompletableFuture<IOException> hungUp = new CompletableFuture<>();
        Submitted job = submit(origin.serve("/endless", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                while (true) {
                    exchange.getResponseBody().write('x');
                    exchange.getResponseBody().flush();
                    sending.countDown();
                    Thread.sleep(20);
                }
            } catch (IOException closed) {
                hungUp.complete(closed);
            }
        }));
        sending.await();
        assertThat(hungUp).isNotDone();

        job.withdraw();

        assertThat(hungUp).succeedsWithin(Eventually.PATIENCE);
        assertThat(job.collect().join().json().path("state").asString()).isEqualTo("cancelled");
    }

    @Test
    void pairsOfSimultaneousSubmitsForLargeDocumentsCostOneRequestEach() {
        byte[] block = LINE.repeat(1000).getBytes(UTF_8);
        Origin.Stall stall = origin.stall("/large", exchange -> {
            int blocks = Integer.parseInt(exchange.getRequestURI().getQuery().split("[=&]", -1)[1]);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(200, (long) blocks * block.length);
            for (int i = 0; i < blocks; i++) {
                exchange.getResponseBody().write(block);
            }
        });
        List<Submitted> jobs = IntStream.range(0, PAIRS)
                .mapToObj(n -> {
                    String url = origin.url("/large?blocks=" + blocksOf(n) + "&n=" + n);
                    CompletableFuture<Response> twin = submitAsync(url);
                    Submitted job = submit(url);
                    assertThat(Submitted.from(twin.join()).id()).isEqualTo(job.id());
                    return job;
                })
                .toList();
        List<CompletableFuture<Response>> results =
                jobs.stream().map(Submitted::collect).toList();

        stall.release();

        for (int n = 0; n < PAIRS; n++) {
            Response result = results.get(n).join();
            assertThat(result.json().at("/document/metadata/total_chars").asInt(0))
                    .as(result.body())
                    .isEqualTo(blocksOf(n) * block.length);
        }
        assertThat(origin.requests("/large")).hasSize(PAIRS);
        assertThat(jobs.get(PAIRS - 1)
                        .collect()
                        .join()
                        .json()
                        .at("/document/page_content")
                        .asString())
                .startsWith(LINE);
        assertThat(jobs.get(0).collect().join().status())
                .as("pushed out by newer results")
                .isEqualTo(410);
    }

    @Test
    void tenThousandSubmitsAgainstAFullQueueAreRefusedInFlatMemory() throws IOException {
        origin.stall("/stuck", Answer.text("never"));
        List<Submitted> filling = IntStream.range(0, WORKERS + QUEUE)
                .mapToObj(n -> submit(origin.url("/stuck?n=" + n)))
                .toList();
        try {
            Response first = submitAsync(origin.url("/refused")).join();
            long heapBefore = LiveHeap.bytesOf(server);

            for (int from = 0; from < 10_000; from += BATCH) {
                assertThat(refusalsOfBatch(from)).isEqualTo(BATCH);
            }

            assertThat(LiveHeap.bytesOf(server) - heapBefore).isLessThan(1 << 20);
            assertThat(first.errorCode()).isEqualTo("rate_limited");
            assertThat(first.json().path("retry_after_s").asInt()).isPositive();
            assertThat(origin.requests("/refused")).isEmpty();
        } finally {
            filling.forEach(Submitted::withdraw);
        }
    }

    /** Pipelined on a bare socket, since the JDK's client would take several times as long as the server. */
    private static long refusalsOfBatch(int from) throws IOException {
        StringBuilder requests = new StringBuilder();
        for (int n = 1; n <= BATCH; n++) {
            String body = jsonFor(origin.url("/refused?n=" + (from + n)));
            requests.append("POST /v1/jobs HTTP/1.1\r\nHost: 127.0.0.1:" + server.port() + "\r\n")
                    .append(n == BATCH ? "Connection: close\r\n" : "")
                    .append("Content-Length: " + body.length() + "\r\n\r\n" + body);
        }
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
            socket.getOutputStream().write(requests.toString().getBytes(UTF_8));
            String replies = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return Pattern.compile("HTTP/1.1 429").matcher(replies).results().count();
        }
    }

    /** From 256 KB to 20 MB in blocks of 64 KB, most of them near the small end. */
    private static int blocksOf(int n) {
        return (int) Math.round(4 * Math.pow(80, Math.pow(n / (PAIRS - 1.0), 4)));
    }

    private static Submitted submit(String url) {
        return Submitted.from(submitAsync(url).join());
    }

    private static CompletableFuture<Response> submitAsync(String url) {
        return server.send(server.request("/v1/jobs", jsonFor(url)));
    }

    private static String jsonFor(String url) {
        return "{\"url\":\"" + url + "\"}";
    }
}
