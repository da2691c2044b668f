package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A pull request: its conversation, reviews, inline threads and diff.
 *
 * @param failure why it was not read to its end, if a call failed
 */
record PullRendition(IssueRendition conversation, Reviews reviews, Diff diff, Optional<FetchException> failure)
        implements Rendition {

    @Override
    public String title() {
        return conversation.title();
    }

    @Override
    public Optional<Shortfall> shortfall() {
        return failure.map(cause -> new Shortfall(cause, 0, "comments or changed files"));
    }

    @Override
    public Markdown markdown() {
        JsonNode pull = conversation.issue();
        String state = Json.flag(pull, "merged") ? "merged" : Json.line(pull, "state");
        Markdown markdown = conversation
                .heading("Pull request", state + (Json.flag(pull, "draft") ? ", draft" : ""))
                .fact(
                        "Branches",
                        Json.line(pull.path("head"), "label") + " into " + Json.line(pull.path("base"), "label"))
                .fact("Changes", counted(Json.number(pull, "changed_files"), "file") + ", " + Diff.size(pull));
        reviews.addTo(conversation.addText(markdown), conversation.comments().poster(), shortfall());
        return diff.addTo(markdown);
    }

    @Override
    public void fill(ObjectNode root) {
        JsonNode pull = conversation.issue();
        conversation
                .fill(root, "pr")
                .put("draft", Json.flag(pull, "draft"))
                .put("merged", Json.flag(pull, "merged"))
                .put("additions", Json.number(pull, "additions"))
                .put("deletions", Json.number(pull, "deletions"))
                .put("changed_files", Json.number(pull, "changed_files"));
        reviews.fill(root);
        diff.fill(root);
    }

    @Override
    public List<Selection> selections() {
        return List.of(conversation.comments().shown(), reviews.inline());
    }

    @Override
    public Document describe(Document document) {
        return conversation.describe(document);
    }
}
