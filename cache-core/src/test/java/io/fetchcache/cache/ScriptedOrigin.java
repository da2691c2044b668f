package io.fetchcache.cache;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import io.fetchcache.support.Futures;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** An inner dispatcher whose fetches stay open until a test answers them. */
public final class ScriptedOrigin implements Dispatcher {
    public record Fetch(
            FetchRequest request,
            Optional<Validators> validators,
            Context context,
            CompletableFuture<Outcome> outcome) {
        public void answer(String text) {
            answer(Document.markdown(text));
        }

        public void answer(Document document) {
            outcome.complete(new Outcome.Fetched(document));
        }

        public FetchException fail(Reason reason) {
            return fail(new FetchException(reason, "It failed."));
        }

        public FetchException fail(FetchException error) {
            outcome.completeExceptionally(error);
            return error;
        }
    }

    public final List<Fetch> fetches = new CopyOnWriteArrayList<>();

    public Fetch last() {
        return fetches.get(fetches.size() - 1);
    }

    /** Drops one tracking parameter, and gives URLs under {@code /thread} an engine of their own. */
    @Override
    public FetchRequest resolve(FetchRequest request) {
        String engine = request.url().contains("/thread") ? "threads" : "page";
        return new FetchRequest(request.url().replace("?utm_source=x", ""), request.options(), engine);
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest resolved, Optional<Validators> validators) {
        Fetch fetch = new Fetch(resolved, validators, Context.current(), new CompletableFuture<>());
        fetches.add(fetch);
        return fetch.outcome();
    }

    @Override
    public CompletableFuture<Document> dispatch(FetchRequest request) {
        return Futures.map(
                fetch(resolve(request), Optional.empty()), outcome -> ((Outcome.Fetched) outcome).document());
    }
}
