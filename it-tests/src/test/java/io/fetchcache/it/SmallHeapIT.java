package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Bursts and expanding documents against a server with a 256 MB heap, which exits if it ever runs out of memory. */
class SmallHeapIT {
    private static final String PARAGRAPH = "<p>" + "The tide rises — and the tide falls again. ".repeat(12) + "</p>\n";

    @AutoClose
    private static final Origin ORIGIN = Origin.start();

    @AutoClose
    private static final Replica SERVER = Product.onLoopback()
            .withJavaOptions("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
            .with("OMNIFEED_PER_DOMAIN_CONCURRENCY", "200")
            .with("OMNIFEED_PAGE_TIMEOUT", "2m")
            .serve();

    @Test
    void aBurstOfPagesThatTogetherNeedSeveralHeapsIsAllServed() {
        String url = ORIGIN.serve("/burst", article(3_000_000));

        List<CompletableFuture<Replica.Response>> calls = IntStream.range(0, 24)
                .mapToObj(n -> SERVER.fetchAsync(url + "?n=" + n, "max_chars=1000"))
                .toList();

        assertThat(calls).allSatisfy(call -> assertThat(call.join().body()).contains("The tide rises"));
    }

    @Test
    void aLargePageIsServedBesideACacheFullOfLongTexts() {
        String filler = ORIGIN.serve("/filler", Answer.text("word ".repeat(106_000)));
        IntStream.range(0, 130)
                .mapToObj(n -> SERVER.fetchAsync(filler + "?n=" + n, "max_chars=100"))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(SERVER.fetch(ORIGIN.serve("/large", article(10_000_000)), "max_chars=1000")
                        .body())
                .contains("The tide rises");
    }

    @Test
    void aTableOfWideCellsIsServed() {
        String table =
                "<table><tr>" + "<th>Port".repeat(50) + "<tr><td>1<td colspan=49>Closed for the winter".repeat(45_000);

        assertThat(SERVER.fetch(ORIGIN.serve("/table", Answer.html(table)), "max_chars=2000")
                        .text())
                .contains("Closed for the winter");
    }

    static Stream<Named<Answer>> expandingDocuments() throws IOException {
        return Stream.of(
                Named.of("formatting left open", Answer.html("<p><font><b><i>" + "<p>x".repeat(650_000))),
                Named.of("a PDF of saved states", pdf("q ".repeat(5_000_000))),
                Named.of("a PDF of operands", pdf("1 ".repeat(15_000_000))));
    }

    @ParameterizedTest
    @MethodSource("expandingDocuments")
    void aDocumentThatExpandsIsServedOrRefusedForGoodAndTheNextPageIsServed(Answer document) {
        Replica.Response reply = SERVER.fetch(ORIGIN.serve("/expanding", document), "no_cache=true&max_chars=1000");

        assertThat(reply.json().path("retryable").asBoolean(false))
                .as(reply.body())
                .isFalse();
        assertThat(SERVER.fetch(ORIGIN.serve("/next", article(5000)), "no_cache=true")
                        .text())
                .contains("The tide rises");
    }

    private static Answer article(int size) {
        return Answer.html("<title>Tides</title><article>" + PARAGRAPH.repeat(size / PARAGRAPH.length()));
    }

    /** A PDF of one page with {@code content} as its compressed stream. Readers rebuild the missing cross-references. */
    private static Answer pdf(String content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(content.getBytes(ISO_8859_1));
        }
        String file = """
                %%PDF-1.4
                1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
                2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
                3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R>> endobj
                4 0 obj <</Length %d/Filter/FlateDecode>> stream
                %s
                endstream endobj
                trailer <</Root 1 0 R>>
                %%%%EOF
                """.formatted(packed.size(), packed.toString(ISO_8859_1));
        return Answer.of("application/pdf", file.getBytes(ISO_8859_1));
    }
}
