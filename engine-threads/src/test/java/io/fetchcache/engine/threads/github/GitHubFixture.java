package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.Fetching.items;
import static io.fetchcache.engine.threads.Fetching.json;
import static io.fetchcache.engine.threads.Fetching.quoted;

import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.Fetching;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.util.List;
import java.util.function.IntFunction;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** GitHub's API and raw host on loopback, with one public repository, sea/tides. */
abstract class GitHubFixture {
    static final String REPO = "https://github.com/sea/tides";
    static final String API = "/repos/sea/tides";
    static final String TOKEN = "ghp_hush";

    final FakeTime time = new FakeTime();
    final Origin api = Origin.start();
    final Origin raw = Origin.start();
    final UpstreamClient client = Fetching.clientOn(time);
    final GitHubEngine anonymous = builder().build();
    final GitHubEngine engine = builder().token(TOKEN).build();

    @BeforeEach
    void serveThePublicRepository() {
        serveRepository(API, 7, "sea/tides", false);
    }

    @AfterEach
    void stop() {
        client.close();
        api.close();
        raw.close();
    }

    final GitHubEngine.Builder builder() {
        return GitHubEngine.builder(client)
                .apiUrl(api.url(""))
                .rawUrl(raw.url(""))
                .clock(time);
    }

    static Answer tagged(String json) {
        return Answer.json(json.replace('\'', '"')).withHeader("ETag", "W/\"" + json.hashCode() + "\"");
    }

    void serve(String path, String json) {
        api.serve(path, tagged(json));
    }

    void serveRepository(String path, int id, String name, boolean isPrivate) {
        serve(
                path,
                quoted(
                        "{'id':%d,'full_name':'%s','private':%b,'description':'Tide tables','default_branch':'main'}",
                        id, name, isPrivate));
    }

    static String issue(int comments, String more) {
        return quoted(
                "{'id':5,'title':'Wrong tide','state':'open','user':{'login':'ann'},'labels':[{'name':'bug'}],"
                        + "'created_at':'2024-03-09T10:00:00Z','body':'It is late.','comments':%d%s}",
                comments, more);
    }

    static String comment(int id) {
        return quoted("{'id':%d,'user':{'login':'bob'},'created_at':'2024-03-09T11:00:00Z','body':'says-%d'}", id, id);
    }

    /** Serves a list in pages of 100. As on GitHub, the links name the repository by its id. */
    void servePages(String rest, int count, IntFunction<String> item) {
        Origin.Handler pages = exchange -> {
            String asked =
                    HttpUrl.get(api.url(exchange.getRequestURI().toString())).queryParameter("page");
            int page = asked == null ? 1 : Integer.parseInt(asked);
            Answer answer = tagged("[" + items(page * 100 - 99, Math.min(count, page * 100), item) + "]");
            String next = api.url("/repositories/7" + rest + "?per_page=100&page=" + (page + 1));
            (page * 100 < count ? answer.withHeader("Link", "<" + next + ">; rel=\"next\"") : answer).handle(exchange);
        };
        api.serve(API + rest, pages);
        api.serve("/repositories/7" + rest, pages);
    }

    List<String> apiPaths() {
        return api.requests().stream().map(request -> request.uri().getPath()).toList();
    }
}
