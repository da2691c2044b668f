package io.fetchcache.domain;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reads one kind of URL. Thread-safe, and never blocks its caller. */
public interface Engine {

    /** Its name in metadata, metrics and per-engine lifetimes. */
    String name();

    /** What it reads, and the arguments of its own that callers may send. {@link #claim} must keep those. */
    default Capabilities capabilities() {
        return Capabilities.NONE;
    }

    /**
     * Takes a request if its URL is of this engine's kind. Does no I/O.
     *
     * @param request one whose URL is absolute, encoded and free of tracking parameters
     * @return the request with this engine's name, its canonical URL, and only the options that it reads, with their
     *     defaults filled in
     */
    Optional<FetchRequest> claim(FetchRequest request);

    /**
     * Fetches a claimed request within the engine's own deadline. The future fails with a {@link FetchException}, and
     * cancelling it closes the upstream connection.
     *
     * @param validators those of a copy that the caller holds; an engine may ignore them
     */
    CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators);

    /** Whether the URL is worth rendering as a plain page after this engine failed with {@code failure}. */
    default boolean allowsFallbackAfter(FetchException failure) {
        return true;
    }
}
