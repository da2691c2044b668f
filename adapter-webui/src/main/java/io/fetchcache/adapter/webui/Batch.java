package io.fetchcache.adapter.webui;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Text;
import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps the pages of one request until the last has arrived. Thread-safe.
 *
 * <p>Pages that filled the memory budget would keep their own batch's last conversion from starting, and the batch
 * would never end. So while the budget is busy, a large page waits in a temporary file instead.
 */
final class Batch {
    private static final int MAX_SMALL_PAGE_BYTES = 128 * 1024;

    /** One page as JSON, and the texts that its parts are views of. */
    record Page(List<ByteBuffer> json, List<Text> texts) {}

    private final MemoryBudget memory;
    private final TemporaryFiles files;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    Batch(MemoryBudget memory, TemporaryFiles files) {
        this.files = files;
        this.memory = memory;
    }

    /**
     * Keeps {@code document} until this batch is closed.
     *
     * @throws FetchException if there is room neither in memory nor on disk
     */
    Page keep(Document document) {
        JsonOutput json = new JsonOutput().document(document.preamble(), document);
        long bytes = document.text().footprint();
        boolean belongsOnDisk = bytes > MAX_SMALL_PAGE_BYTES && memory.used() + bytes > memory.capacity() / 8;
        if (!belongsOnDisk && tryHold(bytes)) {
            return new Page(json.buffers(), json.texts());
        }
        try {
            return new Page(List.of(files.write(json.buffers())), List.of());
        } catch (IOException e) {
            if (tryHold(bytes)) {
                return new Page(json.buffers(), json.texts());
            }
            throw new FetchException(
                    Reason.OVERLOADED, "There is no room for the page in memory or in the temporary directory.", e);
        }
    }

    void close() {
        closed.complete(null);
    }

    /** The JSON array of {@code pages}. */
    static Reply reply(List<Page> pages) {
        List<ByteBuffer> body = new ArrayList<>(List.of(UTF_8.encode("[")));
        List<Text> texts = new ArrayList<>();
        for (Page page : pages) {
            if (body.size() > 1) {
                body.add(UTF_8.encode(","));
            }
            body.addAll(page.json());
            texts.addAll(page.texts());
        }
        body.add(UTF_8.encode("]"));
        return new Reply(200, Map.of("Content-Type", Reply.JSON), body, texts);
    }

    private boolean tryHold(long bytes) {
        boolean held = memory.tryHold(bytes);
        if (held) {
            Futures.whenDone(closed, (nothing, failure) -> memory.release(bytes));
        }
        return held;
    }
}
