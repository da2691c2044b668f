package io.fetchcache.adapter.webui;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.FailureLog;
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
    private static final long MAX_BYTES_IN_FILES = 4L << 30;

    private final Dispatcher dispatcher;
    private final ArgumentReader arguments;
    private final int maxUrls;
    private final Duration deadline;
    private final Timer timer;
    private final FailureLog failures;
    private final MemoryBudget memory;
    private final TemporaryFiles files = new TemporaryFiles(MAX_BYTES_IN_FILES);

    private WebUiLoader(Builder builder) {
        this.dispatcher = builder.dispatcher;
        this.arguments = ArgumentReader.of(dispatcher.capabilities());
        this.maxUrls = builder.maxUrls;
        this.deadline = builder.deadline;
        this.timer = builder.timer;
        this.failures = new FailureLog(LOG, timer);
        this.memory = builder.memory;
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
        Batch batch = new Batch(memory, files);
        List<CompletableFuture<Optional<Batch.Page>>> pages = new ArrayList<>();
        for (String url : request.urls()) {
            pages.add(load(FetchRequest.of(url, request.options()), batch, call.requestId()));
        }
        return Futures.map(
                Futures.andFinally(Futures.all(pages), batch::close),
                arrived ->
                        Batch.reply(arrived.stream().flatMap(Optional::stream).toList()));
    }

    private CompletableFuture<Optional<Batch.Page>> load(FetchRequest request, Batch batch, String requestId) {
        CompletableFuture<Document> fetch = Futures.within(
                deadline,
                timer,
                Futures.attempt(() -> dispatcher.dispatch(request)),
                () -> new FetchException(Reason.TIMEOUT, "The batch's " + deadline.toSeconds() + " s ran out."));
        return Futures.recover(
                // Open WebUI drops a page whose source is not, letter for letter, the URL that it asked for.
                Futures.map(fetch, document -> Optional.of(batch.keep(document.with(Metadata.SOURCE, request.url())))),
                failure -> {
                    failures.warn("Left {} out of a batch", request.url(), FetchException.from(failure), requestId);
                    return completedFuture(Optional.empty());
                });
    }

    /** The settings of a {@link WebUiLoader}. */
    public static final class Builder {
        private final Dispatcher dispatcher;
        private int maxUrls = 30;
        private Duration deadline = Duration.ofMinutes(5);
        private MemoryBudget memory = MemoryBudget.shared();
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

        /** The budget that pages count toward while they wait for the rest of their batch; the shared one by default. */
        public Builder memory(MemoryBudget memory) {
            this.memory = Objects.requireNonNull(memory, "memory");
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
