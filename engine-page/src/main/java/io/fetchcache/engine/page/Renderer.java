package io.fetchcache.engine.page;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/** A browser that runs a page's scripts for a {@link PageEngine}. Thread-safe. */
public interface Renderer {

    /** Its name in a document's {@link PageEngine#RENDERER} metadata. */
    String name();

    /** The settings that shape a rendered page, and no secret. They are a part of the cache's namespace. */
    String renderSettings();

    /** Whether every page is rendered and scrolled, unless its caller says {@code scan_full_page=false}. */
    default boolean scansByDefault() {
        return false;
    }

    /**
     * Loads a page within the renderer's own deadline, under the address guard and the host's budget. The future fails
     * with a {@link FetchException}. Its reason is {@link Reason#THIN_CONTENT} if the renderer can make nothing of the
     * page and cannot say why.
     */
    CompletableFuture<RenderedPage> render(HttpUrl page, EngineOptions options);
}
