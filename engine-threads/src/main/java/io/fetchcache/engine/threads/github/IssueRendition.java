package io.fetchcache.engine.threads.github;

import io.fetchcache.domain.Document;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An issue and its comments, or that part of a pull request. */
record IssueRendition(JsonNode issue, CommentList comments) implements Rendition {

    @Override
    public String title() {
        return Json.line(issue, "title");
    }

    @Override
    public Optional<Shortfall> shortfall() {
        return comments.shortfall();
    }

    @Override
    public Markdown markdown() {
        String reason = Json.line(issue, "state_reason").replace('_', ' ');
        return addText(heading("Issue", Json.line(issue, "state") + (reason.isEmpty() ? "" : " (" + reason + ")")));
    }

    Markdown heading(String kind, String state) {
        return new Markdown(title())
                .fact(kind, Json.line(issue, "html_url") + ", " + state)
                .fact("Opened by", comments.poster() + ", " + Markdown.time(Json.time(issue, "created_at")))
                .fact("Labels", String.join(", ", labels()));
    }

    Markdown addText(Markdown markdown) {
        return comments.addTo(
                markdown.anchor("issue-" + Json.number(issue, "id")).fact("Text", Json.text(issue, "body")));
    }

    @Override
    public void fill(ObjectNode root) {
        fill(root, "issue");
    }

    /** Returns the object called {@code name}. */
    ObjectNode fill(ObjectNode root, String name) {
        ObjectNode fields = root.putObject(name)
                .put("title", title())
                .put("author", comments.poster())
                .put("state", Json.line(issue, "state"))
                .put("created", Json.line(issue, "created_at"));
        labels().forEach(fields.putArray("labels")::add);
        fields.put("comments", Json.number(issue, "comments")).put("body", Json.text(issue, "body"));
        comments.fill(root);
        return fields;
    }

    @Override
    public List<Selection> selections() {
        return List.of(comments.shown());
    }

    @Override
    public Document describe(Document document) {
        return Rendition.credit(document, comments.poster(), Json.time(issue, "created_at"))
                .with("comments", Integer.toString(comments.shown().rows().size()));
    }

    private List<String> labels() {
        return issue.path("labels")
                .valueStream()
                .map(label -> Json.line(label, "name"))
                .toList();
    }
}
