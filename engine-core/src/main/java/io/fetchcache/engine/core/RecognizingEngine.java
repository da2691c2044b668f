package io.fetchcache.engine.core;

import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchRequest;
import java.util.Optional;

/**
 * An engine for software that runs on any host, so that a URL alone cannot show whether it is the engine's. It claims
 * the URLs that might be. The router fetches such a URL as a page, and lets the engine take over if it recognises it.
 */
public interface RecognizingEngine extends Engine {

    /** Whether the engine must see the page before it can fetch {@code claimed}. Does no I/O. */
    boolean needsPage(FetchRequest claimed);

    /** The request for this engine to fetch, or empty if {@code page} is to be read as any other page. */
    Optional<FetchRequest> recognize(FetchRequest claimed, UpstreamResponse page);
}
