package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.engine.threads.github.PagedLists.Items;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import okio.ByteString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The files that a pull request or a commit changes, each with its patch. */
record Diff(Items files) {
    /** GitHub lists no more files than this, and does not say so. */
    private static final int MAX_FILES = 3000;

    /** Such as "+2 -1". */
    static String size(JsonNode change) {
        return "+" + Json.number(change, "additions") + " -" + Json.number(change, "deletions");
    }

    Markdown addTo(Markdown markdown) {
        markdown.anchor("files").heading(2, "Files changed");
        if (isCut()) {
            markdown.paragraph(cutNote());
        }
        for (JsonNode file : files.all()) {
            String name = Json.line(file, "filename");
            String before = Json.line(file, "previous_filename");
            markdown.anchor("diff-" + ByteString.encodeUtf8(name).sha256().hex())
                    .heading(3, name)
                    .paragraph("Status: " + Json.line(file, "status") + (before.isEmpty() ? "" : " from " + before)
                            + ", " + size(file)
                            + (file.has("patch")
                                    ? ""
                                    : ". GitHub gives no patch: the file is binary, unchanged or too large."));
            if (file.has("patch")) {
                markdown.code("diff", Json.text(file, "patch"));
            }
        }
        return markdown;
    }

    void fill(ObjectNode root) {
        if (isCut()) {
            root.put("files_note", cutNote());
        }
        ArrayNode rows = root.putArray("files");
        files.all()
                .forEach(file -> rows.addObject()
                        .put("name", Json.line(file, "filename"))
                        .put("status", Json.line(file, "status"))
                        .put("additions", Json.number(file, "additions"))
                        .put("deletions", Json.number(file, "deletions"))
                        .put("patch", Json.text(file, "patch")));
    }

    private boolean isCut() {
        return !files.whole() || files.all().size() >= MAX_FILES;
    }

    private String cutNote() {
        return "Only the first " + counted(files.all().size(), "file") + " could be read.";
    }
}
