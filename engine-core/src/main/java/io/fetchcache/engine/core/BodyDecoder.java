package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okio.BufferedSource;
import okio.Okio;

/** Downloads and decompresses a body, within the size limit. It blocks. */
final class BodyDecoder {
    private static final long ERROR_BODY_LIMIT = 1 << 20;

    private final BodyStore store;
    private final long limit;
    /** Brotli and Zstandard decoders take many megabytes for their windows, so few run at once. */
    private final Semaphore largeDecoders = new Semaphore(2, true);

    BodyDecoder(BodyStore store, long limit) {
        this.store = store;
        this.limit = limit;
    }

    /**
     * Reads the whole body of a success. Of any other reply the status is what matters, so its body may be incomplete.
     *
     * @throws FetchException if a success's body is too large, cut short or in a coding that we cannot read
     */
    void read(Response response, Body body) {
        HttpUrl url = response.request().url();
        long max = response.isSuccessful() ? limit : ERROR_BODY_LIMIT;
        try {
            boolean announcedTooLarge =
                    response.isSuccessful() && response.body().contentLength() > max;
            if (announcedTooLarge
                    || !decode(response.body().source(), ContentCodings.of(response.headers()), body, max)) {
                throw Failures.tooLarge(url, limit);
            }
        } catch (IOException | RuntimeException e) {
            if (response.isSuccessful()) {
                throw e instanceof IOException ? Failures.cutBody(url) : FetchException.from(e);
            }
        }
    }

    private boolean decode(BufferedSource wire, List<String> codings, Body into, long max) throws IOException {
        if (wire.exhausted()) {
            return true;
        }
        if (!codings.contains("br") && !codings.contains("zstd")) {
            return unpack(wire, codings, into, max);
        }
        // Download first, so that a slow server cannot keep one of the few decoders waiting.
        try (Body packed = new Body(store, part -> {})) {
            if (!packed.fill(wire, max)) {
                return false;
            }
            largeDecoders.acquireUninterruptibly();
            try {
                return unpack(Okio.buffer(Okio.source(packed.stream())), codings, into, max);
            } finally {
                largeDecoders.release();
            }
        }
    }

    private static boolean unpack(BufferedSource packed, List<String> codings, Body into, long max) throws IOException {
        Deque<BufferedSource> layers = new ArrayDeque<>(List.of(packed));
        try {
            for (String coding : codings) {
                layers.push(Okio.buffer(ContentCodings.decoder(coding, layers.element())));
            }
            if (!into.fill(layers.element(), max)) {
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
}
