package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.internal.SiteUrls;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * What a GitHub URL names. Its parts are checked or still percent-encoded, so they are safe in a request's path.
 *
 * @param repository {@code owner/name} in lower case, or empty for a gist
 * @param id the number, commit, tag or gist, or for a file or folder its ref and path; empty if the page has none
 */
record GitHubUrl(Page page, String repository, String id) {
    static final String SITE = "https://github.com";

    private static final Set<String> HOSTS = Set.of("github.com", "www.github.com", "gist.github.com");
    private static final Pattern REPOSITORY = Pattern.compile("[a-z0-9][a-z0-9_-]{0,99}/(?!\\.+$)[a-z0-9._-]{1,100}");
    private static final Pattern GIST = Pattern.compile("(?:[\\w-]+/)?([0-9a-f]{20,32})|[\\w-]+/(\\d{1,12})");

    /** First path segments that are GitHub's own pages, and not an owner. */
    private static final Set<String> RESERVED =
            Set.of(("about account advisories apps case-studies codespaces collections contact"
                            + " copilot customer-stories dashboard education enterprise enterprises events explore features git-guides"
                            + " issues login marketplace mcp models new newsroom notifications open-source organizations orgs"
                            + " partners premium-support pricing pulls readme resources search security sessions settings site solutions"
                            + " sponsors stars team topics trending trust-center user-attachments users")
                    .split(" ", -1));

    /** The kinds of page, each with its canonical path and the paths that spell it. A group captures the id. */
    enum Page {
        REPOSITORY("", "()"),
        ISSUE("/issues/", "/issues/0*([1-9]\\d{0,9})"),
        PULL("/issues/", "/pull/0*([1-9]\\d{0,9})(?:/files|/changes)?"),
        DISCUSSION("/discussions/", "/discussions/0*([1-9]\\d{0,8})"),
        COMMIT("/commit/", "(?:/commit|/pull/\\d+/commits)/([0-9a-fA-F]{7,64})"),
        FILE("/blob/", "/blob/([^/]+/.+)"),
        FOLDER("/tree/", "/tree/(.+)"),
        RELEASES("/releases", "/releases()"),
        LATEST_RELEASE("/releases/latest", "/releases/latest()"),
        RELEASE("/releases/tag/", "/releases/tag/(.+)"),
        GIST("", "(?!)");

        private final String prefix;
        private final Pattern spellings;

        Page(String prefix, String spellings) {
            this.prefix = prefix;
            this.spellings = Pattern.compile(spellings);
        }

        boolean hasComments() {
            return this == ISSUE || this == PULL || this == DISCUSSION || this == COMMIT || this == GIST;
        }

        /** Whether the site's own page shows as much as the API does, without running scripts. */
        boolean isReadableAsPage() {
            return this == REPOSITORY || this == RELEASES || this == LATEST_RELEASE || this == RELEASE || this == GIST;
        }
    }

    /** What {@code url} names, if it is a page that the engine reads. */
    static Optional<GitHubUrl> parse(String url) {
        return SiteUrls.parse(url, HOSTS::contains)
                .flatMap(parsed -> parsed.host().startsWith("gist.") ? gist(parsed) : inRepository(parsed));
    }

    /** The one spelling that all others reduce to. Issues and pull requests share their numbers, and so a spelling. */
    String canonical() {
        return page == Page.GIST ? "https://gist.github.com/" + id : SITE + "/" + repository + page.prefix + id;
    }

    /** The API's path for {@code rest} in this repository. */
    String api(String rest) {
        return "/repos/" + repository + rest;
    }

    private static Optional<GitHubUrl> gist(HttpUrl url) {
        Matcher path = GIST.matcher(String.join("/", SiteUrls.segments(url)).toLowerCase(Locale.ROOT));
        if (!path.matches()) {
            return Optional.empty();
        }
        // An old gist's id is a number, which would be taken for a user's name if it stood alone.
        return Optional.of(new GitHubUrl(Page.GIST, "", path.group(1) == null ? path.group() : path.group(1)));
    }

    private static Optional<GitHubUrl> inRepository(HttpUrl url) {
        List<String> segments = SiteUrls.segments(url);
        if (segments.size() < 2 || RESERVED.contains(segments.get(0).toLowerCase(Locale.ROOT))) {
            return Optional.empty();
        }
        String repository = (segments.get(0) + "/" + segments.get(1))
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.git$", "");
        String rest = segments.stream().skip(2).map(segment -> "/" + segment).collect(Collectors.joining());
        if (!REPOSITORY.matcher(repository).matches() || asksForAnotherView(url) || leavesItsFolder(url)) {
            return Optional.empty();
        }
        for (Page page : Page.values()) {
            Matcher spelling = page.spellings.matcher(rest);
            if (spelling.matches()) {
                String id = spelling.group(1);
                return Optional.of(
                        new GitHubUrl(page, repository, page == Page.COMMIT ? id.toLowerCase(Locale.ROOT) : id));
            }
        }
        return Optional.empty();
    }

    /** A server that decodes {@code ..%2F} would take the call, and the token, to a repository that was not checked. */
    private static boolean leavesItsFolder(HttpUrl url) {
        return url.pathSegments().stream()
                .flatMap(segment -> Stream.of(segment.split("[/\\\\]", -1)))
                .anyMatch(".."::equals);
    }

    /** A later page or a search of the releases, a file's bytes, or a tab such as the licence. */
    private static boolean asksForAnotherView(HttpUrl url) {
        String tab = SiteUrls.parameter(url, "tab");
        return SiteUrls.number(url, "page") > 1
                || !SiteUrls.parameter(url, "q").isEmpty()
                || SiteUrls.parameter(url, "raw").equals("true")
                || !(tab.isEmpty() || tab.startsWith("readme"));
    }
}
