package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.BodyBudget.Body;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okhttp3.brotli.Brotli;
import okhttp3.zstd.Zstd;
import okio.BufferedSource;
import okio.InflaterSource;
import okio.Okio;
import okio.Source;

/** Downloads and decompresses a body, within the size limit and the budget. It blocks. */
final class BodyReader {
    static final String ACCEPTED_CODINGS = "gzip, deflate, br, zstd";

    private static final long ERROR_BODY_LIMIT = 1 << 20;
    private static final int MOST_CODINGS = 2;
    private static final int CHUNK = 8192;

    private final BodyBudget budget;
    private final long limit;
    /** Brotli and Zstandard decoders take many megabytes for their windows, so few run at once. */
    private final Semaphore wideDecoders = new Semaphore(2, true);

    BodyReader(BodyBudget budget, long limit) {
        this.budget = budget;
        this.limit = limit;
    }

    /**
     * The whole body of a success. Of any other reply, as much of its start as can be read: its status is the news.
     *
     * @throws FetchException if a success's body is too large, cut short or in a coding that we cannot read
     */
    Body read(Response response) {
        HttpUrl url = response.request().url();
        long most = response.isSuccessful() ? Math.min(limit, budget.largestBody()) : ERROR_BODY_LIMIT;
        Body body = budget.newBody();
        FetchException failure;
        try {
            boolean announcedTooLarge =
                    response.isSuccessful() && response.body().contentLength() > most;
            if (!announcedTooLarge && decode(response.body().source(), codingsOf(response), body, most)) {
                return body;
            }
            failure = most == limit ? Failures.tooLarge(url, limit) : Failures.tooLargeForHeap();
        } catch (IOException e) {
            failure = Failures.cutBody(url);
        } catch (RuntimeException | Error e) {
            failure = FetchException.from(e);
        }
        if (!response.isSuccessful()) {
            return body;
        }
        body.close();
        throw failure;
    }

    Body none() {
        return budget.newBody();
    }

    /** The codings to undo, last applied first. */
    private static List<String> codingsOf(Response response) {
        List<String> codings = new ArrayList<>();
        for (String coding :
                String.join(",", response.headers("Content-Encoding")).split(",", -1)) {
            if (!coding.isBlank() && !coding.strip().equalsIgnoreCase("identity")) {
                codings.add(0, coding.strip().toLowerCase(Locale.ROOT));
            }
        }
        if (codings.size() > MOST_CODINGS) {
            throw unreadable(String.join(", ", codings));
        }
        return codings;
    }

    private boolean decode(BufferedSource wire, List<String> codings, Body into, long most) throws IOException {
        if (wire.exhausted()) {
            return true;
        }
        if (!codings.contains("br") && !codings.contains("zstd")) {
            return unpack(wire, codings, into, most);
        }
        // Download first, so that a slow server cannot keep one of the few decoders waiting.
        try (Body packed = budget.newBody()) {
            if (!packed.fill(wire, most)) {
                return false;
            }
            wideDecoders.acquireUninterruptibly();
            try {
                return unpack(packed.bytes(), codings, into, most);
            } finally {
                wideDecoders.release();
            }
        }
    }

    private static boolean unpack(BufferedSource packed, List<String> codings, Body into, long most)
            throws IOException {
        Deque<BufferedSource> layers = new ArrayDeque<>(List.of(packed));
        try {
            for (String coding : codings) {
                layers.push(Okio.buffer(decoder(coding, layers.element())));
            }
            if (!into.fill(layers.element(), most)) {
                return false;
            }
            // A decoder stops at its own end mark. Reading on notices a cut there, and frees the connection.
            for (BufferedSource layer : layers) {
                layer.request(1);
            }
            return true;
        } finally {
            layers.element().close();
        }
    }

    private static Source decoder(String coding, BufferedSource packed) throws IOException {
        return switch (coding) {
            case "gzip", "x-gzip" -> Okio.source(new GZIPInputStream(neverIdle(packed.inputStream()), CHUNK));
            case "deflate" -> new InflaterSource((Source) packed, new Inflater(!hasZlibHeader(packed)));
            case "br" -> Brotli.INSTANCE.decompress(packed);
            case "zstd" -> Zstd.INSTANCE.decompress(packed);
            default -> throw unreadable(coding);
        };
    }

    /** Servers send "deflate" both with and without the zlib wrapper that the name promises. */
    private static boolean hasZlibHeader(BufferedSource packed) throws IOException {
        int header = packed.peek().readShort() & 0xffff;
        return (header >> 8 & 0x0f) == 8 && header % 31 == 0;
    }

    /** The JDK takes "no bytes available yet" after a gzip member for the end, and would drop the members that follow. */
    private static InputStream neverIdle(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int available() {
                return 1;
            }
        };
    }

    private static FetchException unreadable(String coding) {
        return new FetchException(
                Reason.ERROR,
                "The page came in the content encoding " + FetchException.quote(coding)
                        + ", which cannot be read. Try another source.");
    }
}
