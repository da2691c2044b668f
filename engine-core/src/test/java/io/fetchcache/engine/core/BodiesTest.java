package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TIMEOUT;
import static io.fetchcache.engine.core.Fetching.awaitIdle;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import okio.Buffer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodiesTest {
    private static final String PAGE = "Tides rise and fall. ".repeat(50);
    private static final String BROTLI_PAGE = "GxkE+B0JdizkfxippjUVmVmaBnEpY5NhbHMlS21FAkOwTZL9Tgs=";
    private static final String ZSTD_PAGE = "KLUv/QRY7QAAqFRpZGVzIHJpc2UgYW5kIGZhbGwuIAEABcB/MgH+hhRK";
    private static final String BROTLI_64_MIB_OF_ZEROS =
            "y///PwAkAOKxQHLv//j//weABEAcFoDu/R////8AkACIwwLQvf/j//8fABIAcVgAuvd//P//A0ACIA4LQPf+j///fwBIAMRhAeje//H//w8ACYA4LADd+7/8//8DIAEQhwWge/8H";

    @AutoClose
    private static final Origin ORIGIN = Origin.start();

    @AutoClose
    private static final UpstreamClient CLIENT =
            onLoopback().maxBodyBytes(1 << 20).build();

    static Stream<Object[]> codings() throws IOException {
        byte[] page = PAGE.getBytes(UTF_8);
        return Stream.of(
                new Object[] {"gzip", gzip(page)},
                new Object[] {"gzip, GZIP", gzip(gzip(page))},
                new Object[] {"deflate", deflate(page, new Deflater())},
                new Object[] {"deflate", deflate(page, new Deflater(Deflater.DEFAULT_COMPRESSION, true))},
                new Object[] {"br", Base64.getDecoder().decode(BROTLI_PAGE)},
                new Object[] {"zstd", Base64.getDecoder().decode(ZSTD_PAGE)});
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("codings")
    void everyCodingDecodesAndNoCutBodyPassesForWhole(String coding, byte[] packed) {
        assertThat(chunked(coding, packed).join()).isEqualTo(PAGE);
        for (int kept : new int[] {1, packed.length / 2, packed.length - 1}) {
            assertThat(failureOf(chunked(coding, Arrays.copyOf(packed, kept))).reason())
                    .isEqualTo(Reason.BAD_RESPONSE);
        }
        awaitIdle(CLIENT);
    }

    @Test
    void allMembersOfAGzipBodyAreRead() throws IOException {
        byte[] member = gzip(PAGE.getBytes(UTF_8));

        assertThat(chunked("gzip", new Buffer().write(member).write(member).readByteArray())
                        .join())
                .isEqualTo(PAGE + PAGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "iso-8859-1", "none", "binary", "8bit", "aws-chunked"})
    void aLabelThatNamesNoCompressionIsIgnored(String label) throws IOException {
        assertThat(chunked(label, PAGE.getBytes(UTF_8)).join()).isEqualTo(PAGE);
        assertThat(chunked("gzip," + label, gzip(PAGE.getBytes(UTF_8))).join()).isEqualTo(PAGE);
    }

    @Test
    void onlyCodingsThatNeedNoNativeLibraryAreAskedFor() {
        text(CLIENT, ORIGIN.serve("/asked", Answer.text(PAGE))).join();

        assertThat(ORIGIN.requests("/asked").get(0).headers().getFirst("Accept-Encoding"))
                .isEqualTo("gzip, deflate, br");
    }

    @Test
    void anUnknownCodingIsNamed() {
        assertThat(failureOf(chunked("compress", new byte[9]))).hasMessageContaining("\"compress\"");
    }

    @Test
    void theLimitIsOnTheDecodedSize() throws IOException {
        assertThat(chunked("gzip", gzip(new byte[1 << 20])).join()).hasSize(1 << 20);
        assertThat(failureOf(chunked("gzip", gzip(new byte[(1 << 20) + 1]))))
                .hasMessageContaining("the limit is 1 MiB");
        assertThat(failureOf(chunked("br", Base64.getDecoder().decode(BROTLI_64_MIB_OF_ZEROS))))
                .hasMessageContaining("the limit is 1 MiB");
        awaitIdle(CLIENT);
    }

    @Test
    void aBodyAnnouncedAsTooLargeIsNotAwaited() throws IOException {
        try (RawServer server = headersOnly("HTTP/1.1 200 OK\r\nContent-Length: 2000000")) {
            assertThat(failureOf(text(CLIENT, server.url("/")))).hasMessageContaining("too large");
        }
    }

    @Test
    void theLengthThatA304StatesIsNotAwaited() throws IOException {
        try (RawServer server = headersOnly("HTTP/1.1 304 Not Modified\r\nContent-Length: 20")) {
            assertThat(CLIENT.session("page", TIMEOUT)
                            .send(UpstreamRequest.get(server.url("/")), UpstreamResponse::status)
                            .join())
                    .isEqualTo(304);
        }
    }

    @Test
    void aBodyCannotBeReadAfterItsReader() {
        UpstreamResponse leaked = CLIENT.session("page", TIMEOUT)
                .send(UpstreamRequest.get(ORIGIN.serve("/leak", Answer.text(PAGE))), response -> response)
                .join();

        assertThat(CLIENT.bytesInFlight()).isZero();
        assertThatThrownBy(leaked::bytes).isInstanceOf(IllegalStateException.class);
    }

    private static RawServer headersOnly(String head) throws IOException {
        return new RawServer((socket, request) -> {
            RawServer.write(socket, head + "\r\n\r\n");
            socket.getInputStream().readAllBytes();
        });
    }

    private static CompletableFuture<String> chunked(String coding, byte[] body) {
        return text(CLIENT, ORIGIN.serve("/", exchange -> {
            exchange.getResponseHeaders().set("Content-Encoding", coding);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
        }));
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    private static byte[] deflate(byte[] plain, Deflater deflater) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed, deflater)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }
}
