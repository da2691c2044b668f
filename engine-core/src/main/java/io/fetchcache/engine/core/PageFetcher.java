package io.fetchcache.engine.core;

import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A page engine that lets another engine take over a page between its download and its conversion. */
public interface PageFetcher extends Engine {

    /** Like {@link Engine#fetch}, but offers the reply to {@code takeOver} first. */
    CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators, TakeOver takeOver);

    /** Decides whether another engine reads a page. */
    @FunctionalInterface
    interface TakeOver {
        TakeOver NEVER = page -> Optional.empty();

        /** The fetch to run in place of the conversion, once the page's body has been released. */
        Optional<Supplier<CompletableFuture<Outcome>>> offer(UpstreamResponse page);
    }
}
