package io.fetchcache.engine.threads.stackexchange;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A question with its comments, and its answers with theirs.
 *
 * @param answers the answers at the top level, and their comments as replies
 * @param acceptedId the accepted answer's id, or empty
 */
record QuestionRendition(
        Post question, Selection comments, Selection answers, String acceptedId, Optional<Shortfall> shortfall)
        implements Rendition {

    /** @param cut whether a list has more pages than are read */
    static QuestionRendition of(
            Post question,
            List<Post> answers,
            List<Post> comments,
            Caps caps,
            boolean cut,
            Optional<FetchException> failure) {
        CommentTree onQuestion = new CommentTree();
        CommentTree onAnswers = new CommentTree();
        answers.forEach(answer -> onAnswers.add(answer.asAnswer()));
        comments.forEach(
                comment -> (comment.parentId() == question.id() ? onQuestion : onAnswers).add(comment.asComment()));
        int unread = (int) Math.max(0, Json.number(question.json(), "answer_count") - answers.size());
        List<Gap> gaps = cut || failure.isPresent() ? List.of(new Gap("", unread)) : List.of();
        return new QuestionRendition(
                question,
                onQuestion.select(new Caps(caps.perSubtree(), caps.perSubtree(), caps.total()), List.of()),
                onAnswers.select(caps, gaps),
                answers.stream()
                        .filter(Post::isAccepted)
                        .map(answer -> Long.toString(answer.id()))
                        .findFirst()
                        .orElse(""),
                failure.map(cause ->
                        new Shortfall(cause, unread, unread == 0 ? "comments" : "answers, and all comments,")));
    }

    @Override
    public String title() {
        return question.title();
    }

    @Override
    public Markdown markdown() {
        JsonNode json = question.json();
        Markdown markdown = new Markdown(title())
                .fact(
                        "Asked by",
                        question.author() + ", " + question.dates() + ", " + counted(question.score(), "point") + ", "
                                + counted(Json.number(json, "answer_count"), "answer"))
                .fact("Tags", String.join(", ", Json.lines(json, "tags")))
                .fact(
                        "Closed",
                        isClosed()
                                ? Markdown.time(Json.number(json, "closed_date")) + " "
                                        + Post.plain(json, "closed_reason")
                                : "")
                .fact("Source", new PostUrl(question.site(), question.id(), false).canonical() + " (" + licence() + ")")
                .anchor("question")
                .fact("Text", question.body());
        if (!comments.isEmpty()) {
            markdown.comments(
                    "Comments on the question",
                    comments,
                    context(Long.toString(question.id()), "oldest first, with (score)"));
        }
        return answers.isEmpty()
                ? markdown.heading(2, "Answers").paragraph("No answers.")
                : markdown.comments(
                        "Answers",
                        answers,
                        context(
                                "",
                                "counting the comments under each answer. The accepted answer is first, then the rest by (score)"));
    }

    @Override
    public void fill(ObjectNode root) {
        ObjectNode fields = root.putObject("question")
                .put("id", question.id())
                .put("title", title())
                .put("site", question.site())
                .put("score", question.score());
        Json.lines(question.json(), "tags").forEach(fields.putArray("tags")::add);
        fields.put("author", question.author())
                .put("asked", Json.isoTime(question.created()))
                .put("answers", Json.number(question.json(), "answer_count"))
                .put("accepted_answer", Json.number(question.json(), "accepted_answer_id"))
                .put("closed", isClosed())
                .put("license", licence())
                .put("body", question.body());
        ArrayNode answerRows = root.putArray("answers");
        ArrayNode commentRows = root.putArray("comments");
        comments.comments().forEach(comment -> fillComment(commentRows.addObject(), comment));
        for (Comment post : answers.comments()) {
            if (post.parentId().isEmpty()) {
                fillText(
                        answerRows
                                .addObject()
                                .put("id", Long.parseLong(post.id()))
                                .put("score", post.score().orElse(0))
                                .put("accepted", post.id().equals(acceptedId)),
                        post);
            } else {
                fillComment(commentRows.addObject(), post);
            }
        }
    }

    @Override
    public List<Selection> selections() {
        return List.of(comments, answers);
    }

    @Override
    public Document describe(Document document) {
        long shown = answers.rows().stream().filter(row -> row.depth() == 0).count();
        return Rendition.credit(document, question.author(), question.created()).with("answers", Long.toString(shown));
    }

    private static void fillComment(ObjectNode row, Comment comment) {
        fillText(
                row.put("post_id", Long.parseLong(comment.parentId()))
                        .put("score", comment.score().orElse(0)),
                comment);
    }

    private static void fillText(ObjectNode row, Comment post) {
        row.put("author", post.author())
                .put("created", Json.isoTime(post.created()))
                .put("body", post.shownBody());
    }

    private Markdown.Context context(String postId, String order) {
        return new Markdown.Context(
                postId,
                question.author(),
                order,
                "",
                shortfall.map(Shortfall::advice).orElse("The API gives no more."));
    }

    private boolean isClosed() {
        return question.json().has("closed_date");
    }

    private String licence() {
        String stated = Json.line(question.json(), "content_license");
        return stated.isEmpty() ? "CC BY-SA" : stated;
    }
}
