package io.fetchcache.support;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The base for a dispatcher that wraps another, to log, limit or edit what passes through. Override {@link #around},
 * {@link #edit} or both.
 *
 * <p>Transports call {@link #dispatch} and a cache calls {@link #fetch}. Both go through the same two hooks, so a
 * wrapper works on either side of a cache, and the inner dispatcher's spellings and conditional requests still work.
 */
public abstract class ForwardingDispatcher implements Dispatcher {
    private final Dispatcher inner;

    protected ForwardingDispatcher(Dispatcher inner) {
        this.inner = inner;
    }

    /** Runs around each call to the inner dispatcher, which {@code proceed} makes. It must not block. */
    protected <T> CompletableFuture<T> around(FetchRequest request, Supplier<CompletableFuture<T>> proceed) {
        return proceed.get();
    }

    /** Changes each document that the inner dispatcher gives. */
    protected Document edit(Document document) {
        return document;
    }

    @Override
    public final CompletableFuture<Document> dispatch(FetchRequest request) {
        return Futures.attempt(() -> around(request, () -> Futures.map(inner.dispatch(request), this::edited)));
    }

    @Override
    public final CompletableFuture<Outcome> fetch(FetchRequest resolved, Optional<Validators> validators) {
        return Futures.attempt(() ->
                around(resolved, () -> Futures.map(inner.fetch(resolved, validators), this::editedOutcome)));
    }

    @Override
    public FetchRequest resolve(FetchRequest request) {
        return inner.resolve(request);
    }

    @Override
    public Capabilities capabilities() {
        return inner.capabilities();
    }

    @Override
    public boolean caches() {
        return inner.caches();
    }

    private Outcome editedOutcome(Outcome outcome) {
        if (outcome instanceof Outcome.Fetched fetched) {
            return new Outcome.Fetched(edited(fetched.document()));
        }
        return outcome instanceof Outcome.FellBack fellBack
                ? new Outcome.FellBack(edited(fellBack.document()), fellBack.cause())
                : outcome;
    }

    /** The version is a hash of the text, so it has to follow an edit. */
    private Document edited(Document document) {
        Document edited = edit(document);
        return edited.text().equals(document.text())
                ? edited
                : edited.with(Metadata.VERSION, edited.text().version());
    }
}
