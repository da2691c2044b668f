package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.support.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One release with its files, or a repository's newest releases. Drafts are left out: only the token can see them.
 *
 * @param hasOlder whether the repository has more releases than these
 */
record ReleasesRendition(GitHubUrl url, List<JsonNode> releases, boolean hasOlder) implements Rendition {

    static CompletableFuture<Rendition> read(GitHubSession github, GitHubUrl url) {
        if (url.page() == GitHubUrl.Page.RELEASES) {
            return Futures.map(
                    github.page(github.firstPage(url.api("/releases"))),
                    page -> new ReleasesRendition(
                            url,
                            published(page.json().valueStream()),
                            page.link().isPresent()));
        }
        String path = url.page() == GitHubUrl.Page.RELEASE ? "/releases/tags/" + url.id() : "/releases/latest";
        return Futures.map(github.get(url.api(path)), release -> {
            if (Json.flag(release, "draft")) {
                throw GitHubSession.notFound();
            }
            return new ReleasesRendition(url, List.of(release), false);
        });
    }

    private static List<JsonNode> published(Stream<JsonNode> releases) {
        return releases.filter(release -> !Json.flag(release, "draft")).toList();
    }

    @Override
    public String title() {
        return url.repository() + (isList() ? ": releases" : ": release " + Json.line(releases.get(0), "tag_name"));
    }

    @Override
    public Markdown markdown() {
        Markdown markdown = new Markdown(title());
        if (releases.isEmpty() || hasOlder) {
            markdown.paragraph(hasOlder ? olderNote() : "No releases.");
        }
        for (JsonNode release : releases) {
            String tag = Json.line(release, "tag_name");
            if (isList()) {
                markdown.heading(2, tag);
            }
            markdown.fact("Name", Json.line(release, "name").equals(tag) ? "" : Json.line(release, "name"))
                    .fact(
                            Json.flag(release, "prerelease") ? "Pre-release by" : "Released by",
                            GitHubJson.login(release, "author") + ", "
                                    + Markdown.time(Json.time(release, "published_at")))
                    .fact("Notes", Json.text(release, "body"));
            downloads(release).forEach(address -> markdown.fact("Download", address));
        }
        return markdown;
    }

    @Override
    public void fill(ObjectNode root) {
        if (hasOlder) {
            root.put("note", olderNote());
        }
        ArrayNode rows = root.putArray("releases");
        for (JsonNode release : releases) {
            ObjectNode row = rows.addObject()
                    .put("tag", Json.line(release, "tag_name"))
                    .put("name", Json.line(release, "name"))
                    .put("author", GitHubJson.login(release, "author"))
                    .put("published", Json.line(release, "published_at"))
                    .put("prerelease", Json.flag(release, "prerelease"))
                    .put("body", Json.text(release, "body"));
            if (!isList()) {
                downloads(release).forEach(row.putArray("assets")::add);
            }
        }
    }

    /** In a list they would outweigh the notes. */
    private List<String> downloads(JsonNode release) {
        return isList()
                ? List.of()
                : release.path("assets")
                        .valueStream()
                        .map(asset -> Json.line(asset, "browser_download_url"))
                        .toList();
    }

    private String olderNote() {
        return "These are the newest " + releases.size() + ". For an older one, fetch " + url.canonical() + "/tag/TAG";
    }

    private boolean isList() {
        return url.page() == GitHubUrl.Page.RELEASES;
    }
}
