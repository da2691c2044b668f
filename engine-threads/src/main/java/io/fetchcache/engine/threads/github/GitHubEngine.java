package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.github.GitHubApi.Call;
import io.fetchcache.engine.threads.github.GitHubApi.Route;
import io.fetchcache.engine.threads.github.GitHubUrl.Page;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.SiteUrls;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Reads GitHub's repositories, files, folders, issues, pull requests, commits, releases and gists, and with a token its
 * discussions. Thread-safe.
 *
 * <pre>{@code
 * Engine github = GitHubEngine.builder(client).token(token).build();
 * }</pre>
 *
 * <p>A private repository is {@code not_found} even if the token can read it, unless it is named in
 * {@link Builder#privateRepositories}.
 */
public final class GitHubEngine implements Engine {
    public static final String NAME = "github";
    public static final Capabilities CAPABILITIES =
            new Capabilities(List.of("GitHub (files, issues, pull requests)"), ThreadOptions.ALL);

    private static final Option<Boolean> LIKELY_PULL = Option.serving(
            "github_pull", OptionType.flag(), "The URL was spelled as a pull request's before it was made canonical.");

    private final UpstreamClient client;
    private final GitHubAccess access;
    private final RateLimits limits;
    private final Duration timeout;

    private GitHubEngine(Builder settings) {
        client = settings.client;
        access = new GitHubAccess(settings.apiUrl, settings.rawUrl, settings.token, settings.privateRepositories);
        limits = new RateLimits(settings.clock);
        timeout = settings.timeout;
    }

    public static Builder builder(UpstreamClient client) {
        return new Builder(client);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public Optional<FetchRequest> claim(FetchRequest request) {
        return GitHubUrl.parse(request.url())
                .filter(url -> url.page() != Page.DISCUSSION || access.hasToken())
                .map(url -> new FetchRequest(url.canonical(), inEffect(request.options(), url), NAME));
    }

    private EngineOptions inEffect(EngineOptions given, GitHubUrl url) {
        EngineOptions options = (url.page().hasComments()
                        ? ThreadOptions.formatAndCaps(given)
                        : ThreadOptions.formatOnly(given))
                .withExtra("github_access", access.fingerprint());
        return url.page() == Page.PULL ? options.with(LIKELY_PULL, true) : options;
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        return Futures.attempt(() -> {
            GitHubUrl url = GitHubUrl.parse(claimed.url())
                    .orElseThrow(
                            () -> FetchException.invalidRequest("That is not a GitHub page that this engine reads."));
            EngineOptions options = claimed.options();
            if (!access.hasToken() && url.page().isReadableAsPage() && !options.isOn(Option.NO_FALLBACK)) {
                limits.requireSpareCalls();
            }
            GitHubApi api = api();
            RecordedCalls calls = new RecordedCalls(api);
            GitHubSession github = new GitHubSession(calls, access);
            return Futures.then(
                    validators.map(calls::isUnchanged).orElseGet(() -> completedFuture(false)),
                    unchanged -> unchanged
                            ? completedFuture(new Outcome.NotModified())
                            : Futures.then(
                                    read(github, url, options),
                                    read -> ApiRequests.render(
                                            api.session(),
                                            calls.bytesRead(),
                                            () -> read.render(options).withHints(github.hints(url)))));
        });
    }

    private static CompletableFuture<Rendition> read(GitHubSession github, GitHubUrl url, EngineOptions options) {
        Caps caps = Caps.of(options);
        return switch (url.page()) {
            case REPOSITORY -> RepositoryRendition.read(github, url);
            case ISSUE, PULL -> new IssueReader(github, url, caps).read(options.isOn(LIKELY_PULL));
            case DISCUSSION -> new DiscussionReader(github, url, caps).read();
            case COMMIT -> CommitRendition.read(github, url, caps);
            case FILE, FOLDER -> new ContentsReader(github, url).read();
            case RELEASES, LATEST_RELEASE, RELEASE -> ReleasesRendition.read(github, url);
            case GIST -> GistRendition.read(github, url, caps);
        };
    }

    /** The page is fetched without the token, so it cannot show anything private. It has no API limit either. */
    @Override
    public boolean allowsFallbackAfter(FetchException failure) {
        return GitHubSession.mayExistAsPage(failure)
                || (failure.reason() != Reason.ERROR && ApiRequests.mayAskTheSite(failure));
    }

    /** Asks GitHub about the token, which costs no call. The future fails with a {@link FetchException} if it is refused. */
    public CompletableFuture<Void> checkToken() {
        return Futures.map(api().get(new Call(Route.API_JSON, access.api("/rate_limit")), ""), reply -> {
            if (reply.status() != 200) {
                throw UpstreamResponse.failure(reply.url(), reply.status());
            }
            return null;
        });
    }

    private GitHubApi api() {
        return new GitHubApi(client.session(NAME, timeout), access, limits);
    }

    /** The settings of the engine. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private String apiUrl = "https://api.github.com";
        private String rawUrl = "https://raw.githubusercontent.com";
        private String token = "";
        private Set<String> privateRepositories = Set.of();
        private Duration timeout = Duration.ofMinutes(1);
        private InstantSource clock = InstantSource.system();

        private Builder(UpstreamClient client) {
            this.client = client;
        }

        /** The scheme, host and port of the API. It is trusted: the address guard skips it, and it gets the token. */
        public Builder apiUrl(String url) {
            apiUrl = SiteUrls.baseUrl("apiUrl", url);
            return this;
        }

        /** The scheme, host and port that serves public files. It is trusted, but never gets the token. */
        public Builder rawUrl(String url) {
            rawUrl = SiteUrls.baseUrl("rawUrl", url);
            return this;
        }

        /** An access token, which raises the limit from 60 calls an hour to 5,000. By default there is none. */
        public Builder token(String value) {
            if (!value.strip().matches("[!-~]*")) {
                throw new IllegalArgumentException("token must be ASCII text without blanks");
            }
            token = value.strip();
            return this;
        }

        /**
         * The private repositories that every caller may read with the token. By default none.
         *
         * @param names each an {@code owner/name}, or an {@code owner} for all of theirs
         */
        public Builder privateRepositories(Collection<String> names) {
            privateRepositories = names.stream()
                    .map(name -> name.strip().toLowerCase(Locale.ROOT))
                    .collect(Collectors.toUnmodifiableSet());
            if (!privateRepositories.stream().allMatch(name -> name.matches("[\\w-]+(/[\\w.-]+)?"))) {
                throw new IllegalArgumentException("privateRepositories takes names such as acme or acme/website");
            }
            return this;
        }

        /** For all the requests of one fetch; a minute by default. */
        public Builder timeout(Duration limit) {
            timeout = Checks.positive("timeout", limit);
            return this;
        }

        /** The time by which the hour's remaining calls are judged. */
        public Builder clock(InstantSource source) {
            clock = source;
            return this;
        }

        public GitHubEngine build() {
            return new GitHubEngine(this);
        }
    }
}
