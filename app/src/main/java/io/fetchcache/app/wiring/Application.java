package io.fetchcache.app.wiring;

import com.google.inject.Injector;
import com.google.inject.Module;
import io.fetchcache.adapter.mcp.FetchUrlServer;
import io.fetchcache.app.server.WebServer;
import io.fetchcache.app.settings.MemoryPlan;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Sites;
import io.fetchcache.app.telemetry.MeteredDispatcher;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.MemoryBudget;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The product's objects, built from settings when they are first asked for. Thread-safe. */
public final class Application implements AutoCloseable {
    private final Settings settings;
    private final Telemetry telemetry;
    private final List<Module> extensions;
    private final Cleanup cleanup = new Cleanup();
    private final MemoryBudget memory;
    private final Excerpts excerpts;
    private @Nullable Injector injector;

    /**
     * Takes over {@code telemetry}, and closes it last.
     *
     * @param extensions Guice modules that add to the sets of sites, converters or MCP tools
     */
    public Application(Settings settings, Telemetry telemetry, Module... extensions) {
        this.extensions = List.of(extensions);
        this.settings = settings;
        MemoryPlan plan = MemoryPlan.of(settings);
        this.memory = new MemoryBudget(plan.workBytes());
        this.excerpts = new Excerpts(plan.indexBytes(), memory);
        this.telemetry = cleanup.add(telemetry);
    }

    /** The HTTP server, not yet started. */
    public WebServer server() {
        return get(WebServer.class);
    }

    /** The cache, to purge it. */
    public CachingDispatcher cache() {
        return get(CachingDispatcher.class);
    }

    /** The whole fetch pipeline, with its requests counted under {@code tenant}. */
    public Dispatcher dispatcher(String tenant) {
        return new MeteredDispatcher(get(CachingDispatcher.class), tenant, telemetry);
    }

    public Excerpts excerpts() {
        return excerpts;
    }

    /** An MCP server that builds nothing, Guice included, until its first fetch, so that the handshake is quick. */
    public FetchUrlServer stdioServer() {
        if (!extensions.isEmpty()) {
            // Only Guice knows what they add.
            return get(FetchUrlServer.class);
        }
        return McpServers.create(
                new LazyDispatcher(Sites.capabilities(), () -> dispatcher("mcp")),
                settings,
                telemetry,
                excerpts,
                Set.of());
    }

    /** Lets the requests in progress finish, then hands back leases, closes connections and flushes telemetry. */
    @Override
    public synchronized void close() {
        cleanup.run();
    }

    private synchronized <T> T get(Class<T> type) {
        if (injector == null) {
            injector = Injectors.create(settings, telemetry, cleanup, memory, excerpts, extensions);
        }
        return Injectors.get(injector, type);
    }
}
