package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.core.BodyBudget.Body;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okio.BufferedSource;
import okio.Okio;

/** Downloads and decompresses a body, within the size limit and the budget. It blocks. */
final class BodyReader {
    private static final long ERROR_BODY_LIMIT = 1 << 20;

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
            if (!announcedTooLarge && decode(response.body().source(), Codings.of(response.headers()), body, most)) {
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
                layers.push(Okio.buffer(Codings.decoder(coding, layers.element())));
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
}
