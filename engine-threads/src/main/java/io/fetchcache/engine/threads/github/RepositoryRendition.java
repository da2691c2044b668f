package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.support.Futures;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import okio.ByteString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A repository's front page: what it is, its latest release and its README. */
record RepositoryRendition(JsonNode repository, Optional<JsonNode> release, Optional<TextFile> readme)
        implements Rendition {

    /** Without a token calls are scarce, so the release is skipped and the raw host is asked for the README first. */
    static CompletableFuture<Rendition> read(GitHubSession github, GitHubUrl url) {
        return Futures.then(
                github.repository(url),
                repository -> Futures.then(
                        readme(github, url),
                        readme -> Futures.map(
                                github.hasToken()
                                        ? github.find(url.api("/releases/latest"))
                                        : completedFuture(Optional.<JsonNode>empty()),
                                release -> new RepositoryRendition(repository, release, readme))));
    }

    private static CompletableFuture<Optional<TextFile>> readme(GitHubSession github, GitHubUrl url) {
        CompletableFuture<Optional<ByteString>> usual = github.hasToken()
                ? completedFuture(Optional.empty())
                : github.publicFile("/" + url.repository() + "/HEAD/README.md");
        return Futures.then(
                usual,
                bytes -> bytes.isPresent() && !isSymbolicLink(bytes.get())
                        ? completedFuture(Optional.of(
                                new TextFile("README.md", bytes.get().utf8())))
                        : Futures.map(
                                github.find(url.api("/readme")),
                                found -> found.map(file -> new TextFile(
                                        Json.line(file, "name"),
                                        TextFile.bytesIn(file).utf8()))));
    }

    /** For a link, the raw host gives only the path that it points to. The API follows it. */
    private static boolean isSymbolicLink(ByteString file) {
        return file.utf8().chars().noneMatch(Character::isWhitespace);
    }

    @Override
    public String title() {
        return Json.line(repository, "full_name");
    }

    @Override
    public Markdown markdown() {
        String files = GitHubUrl.SITE + "/" + title() + "/tree/" + Json.line(repository, "default_branch");
        Markdown markdown = new Markdown(title())
                .fact("About", Json.line(repository, "description"))
                .fact("Status", Json.flag(repository, "archived") ? "archived" : "")
                .fact("Website", Json.line(repository, "homepage"))
                .fact("Language", Json.line(repository, "language"))
                .fact("Licence", Json.line(repository.path("license"), "name"))
                .fact("Topics", String.join(", ", Json.lines(repository, "topics")))
                .fact(
                        "Activity",
                        counted(Json.number(repository, "stargazers_count"), "star") + ", "
                                + counted(Json.number(repository, "forks_count"), "fork") + ", last push "
                                + Markdown.time(Json.time(repository, "pushed_at")))
                .fact(
                        "Latest release",
                        release.map(latest -> Json.line(latest, "tag_name") + ", "
                                        + Markdown.time(Json.time(latest, "published_at")))
                                .orElse(""))
                .fact("Files", files);
        readme.ifPresent(file -> file.addTo(markdown.anchor("readme").heading(2, file.name()), "L1"));
        return markdown;
    }

    @Override
    public void fill(ObjectNode root) {
        ObjectNode fields = root.putObject("repository")
                .put("name", title())
                .put("description", Json.line(repository, "description"))
                .put("homepage", Json.line(repository, "homepage"))
                .put("language", Json.line(repository, "language"))
                .put("license", Json.line(repository.path("license"), "name"))
                .put("stars", Json.number(repository, "stargazers_count"))
                .put("forks", Json.number(repository, "forks_count"))
                .put("default_branch", Json.line(repository, "default_branch"))
                .put("archived", Json.flag(repository, "archived"))
                .put("pushed", Json.line(repository, "pushed_at"));
        Json.lines(repository, "topics").forEach(fields.putArray("topics")::add);
        release.ifPresent(latest -> fields.put("latest_release", Json.line(latest, "tag_name")));
        readme.ifPresent(file -> root.put("readme", file.text()));
    }
}
