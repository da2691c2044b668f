package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The entries of a folder, and its README.
 *
 * @param path its ref and path
 */
record FolderRendition(GitHubUrl url, String path, JsonNode entries, Optional<TextFile> readme) implements Rendition {
    /** GitHub lists no more entries than this, and does not say so. */
    private static final int MAX_ENTRIES = 1000;

    private static final String CUT = "GitHub lists only the first 1,000 entries.";

    @Override
    public String title() {
        return url.repository() + ": " + path;
    }

    @Override
    public Markdown markdown() {
        Markdown markdown = new Markdown(title())
                .paragraph("To read a file, fetch " + entryUrl(GitHubUrl.Page.FILE) + " and for a folder "
                        + entryUrl(GitHubUrl.Page.FOLDER) + (entries.size() < MAX_ENTRIES ? "" : " " + CUT));
        for (JsonNode entry : entries) {
            String type = Json.line(entry, "type");
            markdown.fact(
                    type.equals("dir") ? "folder" : type,
                    Json.line(entry, "name")
                            + (type.equals("file") ? ", " + counted(Json.number(entry, "size"), "byte") : ""));
        }
        readme.ifPresent(file -> file.addTo(markdown.anchor("readme").heading(2, file.name()), "L1"));
        return markdown;
    }

    @Override
    public void fill(ObjectNode root) {
        if (entries.size() >= MAX_ENTRIES) {
            root.put("note", CUT);
        }
        root.putObject("folder").put("repository", url.repository()).put("path", path);
        ArrayNode rows = root.putArray("entries");
        entries.forEach(entry -> rows.addObject()
                .put("name", Json.line(entry, "name"))
                .put("type", Json.line(entry, "type"))
                .put("size", Json.number(entry, "size")));
        readme.ifPresent(file -> root.put("readme", file.text()));
    }

    private String entryUrl(GitHubUrl.Page kind) {
        return new GitHubUrl(kind, url.repository(), url.id()).canonical() + "/NAME";
    }
}
