package io.fetchcache.adapter.webui;

import io.fetchcache.transport.FailureLog;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.support.AsyncSemaphore;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Permit;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Open WebUI's external web loader: {@code POST /crawl} takes {@code {"urls":[…]}} and answers with an array of
 * documents in the same order. Thread-safe.
 *
 * <p>The URLs are fetched concurrently. One that fails is logged and left out, because Open WebUI would index an error
 * entry as the page, and drops the whole batch on an error status.
 */
public final class WebUiLoader {
    private static final Logger LOG = LoggerFactory.getLogger(WebUiLoader.class);

    private final Dispatcher dispatcher;
    private final ArgumentReader arguments;
    private final int maxUrls;
    private final Duration deadline;
    private final Timer timer;
    private final FailureLog failures;
    private final long maxHeldBytes;
    private final AsyncSemaphore heldBytes;

    private WebUiLoader(Builder builder) {
        this.dispatcher = builder.dispatcher;
        this.arguments = ArgumentReader.of(dispatcher.capabilities());
        this.maxUrls = builder.maxUrls;
        this.deadline = builder.deadline;
        this.timer = builder.timer;
        this.failures = new FailureLog(LOG, timer);
        this.maxHeldBytes = builder.maxHeldBytes;
        this.heldBytes = new AsyncSemaphore(builder.maxHeldBytes);
    }

    public static Builder builder(Dispatcher dispatcher) {
        return new Builder(dispatcher);
    }

    public List<Route> routes() {
        return List.of(new Route("POST", "/crawl", this::crawl));
    }

    private CompletableFuture<Reply> crawl(Call call) {
        CrawlRequest request;
        try {
            request = CrawlRequest.read(call, arguments, maxUrls);
        } catch (FetchException refusal) {
            // Open WebUI shows its user nothing of a refusal, so the log is where an operator finds it.
            LOG.warn("Refused batch {}: {}", call.requestId(), refusal.getMessage());
            return completedFuture(Reply.json(400, new JsonOutput().object(Map.of("error", refusal.getMessage()))));
        }
        CompletableFuture<Void> batchEnded = new CompletableFuture<>();
        List<CompletableFuture<Optional<Document>>> pages = new ArrayList<>();
        for (String url : request.urls()) {
            pages.add(load(FetchRequest.of(url, request.options()), batchEnded, call.requestId()));
        }
        CompletableFuture<List<Optional<Document>>> all = Futures.all(pages);
        Futures.whenDone(all, (arrived, failure) -> batchEnded.complete(null));
        return Futures.map(all, WebUiLoader::reply);
    }

    private CompletableFuture<Optional<Document>> load(
            FetchRequest request, CompletableFuture<Void> batchEnded, String requestId) {
        CompletableFuture<Document> fetch = Futures.within(
                deadline,
                timer,
                Futures.attempt(() -> dispatcher.dispatch(request)),
                () -> new FetchException(Reason.TIMEOUT, "The batch's " + deadline.toSeconds() + " s ran out."));
        return Futures.branch(
                // A page that is there at once is one that a cache holds anyway.
                fetch.isDone() ? fetch : Futures.map(fetch, page -> hold(page, batchEnded)),
                // Open WebUI drops a page whose source is not, letter for letter, the URL that it asked for.
                document -> completedFuture(Optional.of(document.with(Metadata.SOURCE, request.url()))),
                failure -> {
                    failures.warn("Left {} out of a batch", request.url(), FetchException.from(failure), requestId);
                    return completedFuture(Optional.empty());
                });
    }

    /** Counts the memory of a page until its batch has ended. */
    private Document hold(Document page, CompletableFuture<Void> batchEnded) {
        Permit memory = heldBytes
                .tryAcquire(Math.min(page.text().size(), maxHeldBytes))
                .orElseThrow(() -> new FetchException(
                        Reason.OVERLOADED, "Unfinished batches hold all the memory that they may. Raise -Xmx."));
        Futures.whenDone(batchEnded, (nothing, failure) -> memory.close());
        return page;
    }

    private static Reply reply(List<Optional<Document>> pages) {
        JsonOutput json = new JsonOutput().raw("[");
        String separator = "";
        for (Optional<Document> page : pages) {
            if (page.isPresent()) {
                json.raw(separator).document(page.get().preamble(), page.get());
                separator = ",";
            }
        }
        return Reply.json(200, json.raw("]"));
    }

    /** The settings of a {@link WebUiLoader}. */
    public static final class Builder {
        private final Dispatcher dispatcher;
        private int maxUrls = 30;
        private Duration deadline = Duration.ofMinutes(5);
        private long maxHeldBytes = Runtime.getRuntime().maxMemory() / 6;
        private Timer timer = Timer.SYSTEM;

        private Builder(Dispatcher dispatcher) {
            this.dispatcher = Objects.requireNonNull(dispatcher, "dispatcher");
        }

        /** The most URLs in one request; 30 by default. Open WebUI sends up to 20. */
        public Builder maxUrls(int maxUrls) {
            this.maxUrls = Checks.atLeast(1, "maxUrls", maxUrls);
            return this;
        }

        /**
         * When to answer with the pages that have arrived; five minutes by default. Open WebUI sets no timeout, so
         * this backs up the dispatcher's own.
         */
        public Builder deadline(Duration deadline) {
            this.deadline = Checks.positive("deadline", deadline);
            return this;
        }

        /**
         * The most text that unfinished batches may hold together; a sixth of the heap by default. A page that arrives
         * past it is left out.
         */
        public Builder maxHeldBytes(long maxHeldBytes) {
            this.maxHeldBytes = Checks.atLeast(1, "maxHeldBytes", maxHeldBytes);
            return this;
        }

        public Builder timer(Timer timer) {
            this.timer = Objects.requireNonNull(timer, "timer");
            return this;
        }

        public WebUiLoader build() {
            return new WebUiLoader(this);
        }
    }
}
