package io.fetchcache.app.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.multibindings.ProvidesIntoSet;
import io.fetchcache.adapter.http.RestApi;
import io.fetchcache.adapter.mcp.FetchUrlServer;
import io.fetchcache.adapter.mcp.McpTool;
import io.fetchcache.adapter.webui.WebUiLoader;
import io.fetchcache.app.console.ConsoleFiles;
import io.fetchcache.app.console.ConsoleStatus;
import io.fetchcache.app.server.MetricsRoute;
import io.fetchcache.app.server.PurgeRoute;
import io.fetchcache.app.server.RouteGroup;
import io.fetchcache.app.server.RouteGroup.Service;
import io.fetchcache.app.server.WebServer;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.app.telemetry.MeteredDispatcher;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Jobs;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.MemoryBudget;
import java.util.List;
import java.util.Set;

/** The HTTP server and what it serves. To serve more, add a method that provides a {@link RouteGroup} into the set. */
final class ServerModule extends AbstractModule {

    @Override
    protected void configure() {
        Multibinder.newSetBinder(binder(), McpTool.class);
    }

    @Provides
    @Singleton
    WebServer server(
            Settings settings, Telemetry telemetry, MemoryBudget memory, Set<RouteGroup> routes, Cleanup cleanup) {
        return cleanup.add(new WebServer(settings, telemetry, memory, routes));
    }

    @ProvidesIntoSet
    RouteGroup rest(CachingDispatcher cache, Jobs jobs, Excerpts excerpts, Telemetry telemetry) {
        telemetry.requests().countJobJoins(() -> jobs.statistics().joined());
        Dispatcher metered = new MeteredDispatcher(cache, "rest", telemetry);
        return RouteGroup.authenticated(
                Service.MAIN, RestApi.of(metered, jobs, excerpts).routes());
    }

    @ProvidesIntoSet
    RouteGroup loader(
            MemoryBudget memory, CachingDispatcher cache, Set<Site> sites, Settings settings, Telemetry telemetry) {
        WebUiLoader loader = WebUiLoader.builder(new MeteredDispatcher(cache, "self", telemetry))
                .memory(memory)
                .maxUrls(settings.get(SettingDefinitions.MAX_URLS_PER_REQUEST))
                .deadline(CacheModule.flightDeadline(settings, sites))
                .build();
        return RouteGroup.authenticated(Service.MAIN, loader.routes());
    }

    @Provides
    FetchUrlServer mcpServer(
            CachingDispatcher cache, Settings settings, Telemetry telemetry, Excerpts excerpts, Set<McpTool> tools) {
        return McpServers.create(new MeteredDispatcher(cache, "mcp", telemetry), settings, telemetry, excerpts, tools);
    }

    @ProvidesIntoSet
    RouteGroup mcp(FetchUrlServer server) {
        return RouteGroup.authenticated(Service.MCP, server.routes());
    }

    @ProvidesIntoSet
    RouteGroup purge(CachingDispatcher cache) {
        return RouteGroup.authenticated(Service.MAIN, List.of(PurgeRoute.of(cache)));
    }

    @ProvidesIntoSet
    RouteGroup consoleFiles() {
        return RouteGroup.open(Service.MAIN, ConsoleFiles.routes());
    }

    @ProvidesIntoSet
    RouteGroup consoleStatus(
            CachingDispatcher cache, Backend backend, UpstreamClient upstream, Jobs jobs, Telemetry telemetry) {
        ConsoleStatus status = new ConsoleStatus(cache, backend, upstream, jobs, telemetry);
        return RouteGroup.authenticated(Service.MAIN, List.of(status.route()));
    }

    @ProvidesIntoSet
    RouteGroup metrics(Telemetry telemetry) {
        return RouteGroup.open(Service.METRICS, List.of(MetricsRoute.of(telemetry)));
    }
}
