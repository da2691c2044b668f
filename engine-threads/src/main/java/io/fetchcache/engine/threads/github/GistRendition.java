package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A gist's files and comments. A secret gist is read too: anyone who has its address can see it. */
record GistRendition(JsonNode gist, CommentList comments) implements Rendition {

    static CompletableFuture<Rendition> read(GitHubSession github, GitHubUrl url, Caps caps) {
        String path = "/gists/" + url.id().substring(url.id().indexOf('/') + 1);
        return Futures.then(
                github.get(path),
                gist -> Futures.map(
                        CommentList.read(
                                new PagedLists(github),
                                path + "/comments",
                                Json.number(gist, "comments"),
                                "gistcomment-",
                                GitHubJson.login(gist, "owner"),
                                caps),
                        comments -> new GistRendition(gist, comments)));
    }

    @Override
    public String title() {
        String description = Json.line(gist, "description");
        return description.isEmpty() ? "Gist by " + comments.poster() : description;
    }

    @Override
    public Optional<Shortfall> shortfall() {
        return comments.shortfall();
    }

    @Override
    public Markdown markdown() {
        Markdown markdown = new Markdown(title())
                .fact("Gist by", comments.poster() + ", " + Markdown.time(Json.time(gist, "created_at")))
                .fact("Note", Json.flag(gist, "truncated") ? "GitHub lists only its first 300 files." : "");
        for (JsonNode file : gist.path("files")) {
            String name = Json.line(file, "filename");
            String anchor = "file-" + name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-");
            markdown.anchor(anchor).heading(2, name);
            if (Json.flag(file, "truncated")) {
                markdown.paragraph("GitHub cut this file. For all of it, fetch " + Json.line(file, "raw_url"));
            }
            new TextFile(name, Json.text(file, "content")).addTo(markdown, anchor + "-L1");
        }
        return comments.shown().isEmpty() ? markdown : comments.addTo(markdown);
    }

    @Override
    public void fill(ObjectNode root) {
        root.putObject("gist")
                .put("description", Json.line(gist, "description"))
                .put("author", comments.poster())
                .put("created", Json.line(gist, "created_at"));
        ArrayNode rows = root.putArray("files");
        gist.path("files")
                .forEach(file -> rows.addObject()
                        .put("name", Json.line(file, "filename"))
                        .put("truncated", Json.flag(file, "truncated"))
                        .put("content", Json.text(file, "content")));
        comments.fill(root);
    }

    @Override
    public List<Selection> selections() {
        return List.of(comments.shown());
    }
}
