package example;

import io.fetchcache.adapter.http.JavalinRoutes;
import io.fetchcache.adapter.http.RestApi;
import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.backend.redis.RedisBackend;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.jobs.BackgroundJobs;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.HostGate;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.EngineRouter;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.page.HtmlToMarkdown;
import io.fetchcache.engine.page.PageEngine;
import io.fetchcache.engine.page.markdown.MarkdownWriter;
import io.fetchcache.engine.threads.discourse.DiscourseEngine;
import io.fetchcache.engine.threads.github.GitHubEngine;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import io.fetchcache.engine.threads.reddit.RedditEngine;
import io.fetchcache.engine.threads.stackexchange.StackExchangeEngine;
import io.javalin.Javalin;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jsoup.Jsoup;

/** The Java snippets that the manual has published, with their imports. Compiling them keeps those programs working. */
class Snippets {
    interface Alerts {
        void raise(String message);
    }

    void restApi(Dispatcher dispatcher) {
        Javalin.create(config -> config.registerPlugin(JavalinRoutes.of(RestApi.of(dispatcher).routes()))).start(8080);
    }

    void cache() {
        Dispatcher mine = request -> CompletableFuture.completedFuture(Document.markdown("# " + request.url()));
        try (Backend memory = MemoryBackend.builder().maxBytes(256 << 20).build();
                CachingDispatcher cache = CachingDispatcher.builder(mine).backend(memory).build()) {
            Document page = cache.dispatch(FetchRequest.of("https://example.com/")).join();
            System.out.println(page.metadata().get("cache") + " " + page.text());
        }
    }

    void jobs(Dispatcher dispatcher) {
        try (Jobs jobs = BackgroundJobs.builder(dispatcher).workers(3).build()) {
            jobs.submit("https://example.com/", EngineOptions.NONE, job -> System.out.println(job.state()));
            Jobs.Submission mine = jobs.submit("https://example.com/", EngineOptions.NONE);
            Job job = jobs.await(mine.id(), Duration.ofSeconds(30)).join().orElseThrow();
            job.document().ifPresent(page -> System.out.println(page.text()));
        }
    }

    void html(String html, String fragment, String url) {
        HtmlToMarkdown.Page page = HtmlToMarkdown.mainContent(html, "https://example.com/tides"); // or wholePage
        page.markdown();
        page.title(); // also author, date and language

        String comment = MarkdownWriter.write(Jsoup.parseBodyFragment(fragment, url).body());
    }

    void pages(String url) {
        try (UpstreamClient client = UpstreamClient.builder().build()) {
            Dispatcher pages = EngineRouter.builder(PageEngine.builder(client).build()).build();
            Document document = pages.dispatch(FetchRequest.of(url)).join();
        }
    }

    void redis(Dispatcher engines, Alerts alerts) {
        Failover backend = RedisBackend.builder("redis://cache:6379")   // or your RedisClient or RedisClusterClient
                .prefix("team:cache")
                .onBackendChange(name -> alerts.raise("the cache moved to " + name))
                .buildWithFailover(MemoryBackend.builder().build());

        Dispatcher cached = CachingDispatcher.builder(engines).backend(backend).build();
        HostGate gate = backend.hostGate();       // for engine-core's host budgets
        FleetStatus status = backend.status();    // state, cause and fix
    }

    void threads(Engine pageEngine, String clientId, String clientSecret) {
        UpstreamClient client = UpstreamClient.builder().build();
        Dispatcher dispatcher = EngineRouter.builder(pageEngine)
                .engine(RedditEngine.builder(client).credentials(clientId, clientSecret).build())
                .engine(HackerNewsEngine.builder(client).build())
                .build();
    }

    void sites(UpstreamClient client, String token) {
        Dispatcher dispatcher = EngineRouter.builder(PageEngine.builder(client).build())
                .engine(GitHubEngine.builder(client).token(token).build())
                .engine(StackExchangeEngine.builder(client).build())
                .engine(DiscourseEngine.builder(client).build())
                .build();
    }

    record OwnEngine(String name, UpstreamClient client) implements Engine {
        @Override
        public Optional<FetchRequest> claim(FetchRequest request) {
            return Optional.of(new FetchRequest(request.url(), request.options(), name()));
        }

        @Override
        public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
            return client.session(name(), Duration.ofSeconds(30))
                    .send(
                            UpstreamRequest.get(claimed.url()),
                            response -> new Outcome.Fetched(Document.markdown(response.requireSuccess().utf8())));
        }
    }
}
