package io.fetchcache.engine.threads.stackexchange;

import io.fetchcache.convert.html.markdown.MarkdownWriter;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.tree.Comment;
import java.util.OptionalLong;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import tools.jackson.databind.JsonNode;

/**
 * A question, an answer or a comment.
 *
 * @param body its text as Markdown
 */
record Post(JsonNode json, String site, String body) {

    static Post of(JsonNode json, String site) {
        Element html = Jsoup.parseBodyFragment(Json.text(json, "body"), "https://" + site + "/")
                .body();
        return new Post(json, site, MarkdownWriter.write(html));
    }

    long id() {
        return Json.number(
                json, json.has("comment_id") ? "comment_id" : json.has("answer_id") ? "answer_id" : "question_id");
    }

    /** The post that a comment is on. */
    long parentId() {
        return Json.number(json, "post_id");
    }

    String title() {
        return plain(json, "title");
    }

    String author() {
        String name = plain(json.path("owner"), "display_name");
        return name.isEmpty() ? Comment.DELETED : name;
    }

    long score() {
        return Json.number(json, "score");
    }

    long created() {
        return Json.number(json, "creation_date");
    }

    boolean isAccepted() {
        return Json.flag(json, "is_accepted");
    }

    /** When it was written and last edited. An old answer may have been kept up to date. */
    String dates() {
        long edited = Json.number(json, "last_edit_date");
        return Markdown.time(created()) + (edited == 0 ? "" : ", edited " + Markdown.time(edited));
    }

    Comment asAnswer() {
        Comment answer = new Comment(Long.toString(id()), "", author(), OptionalLong.of(score()), created(), body);
        return (isAccepted() ? answer.labelled("accepted") : answer)
                .labelled(dates())
                .labelled("https://" + site + "/a/" + id())
                .anchoredAt("answer-" + id())
                .anchoredAt("/a/" + id());
    }

    /** Comments are numbered apart from posts, so their ids are prefixed. */
    Comment asComment() {
        return new Comment(
                        "comment-" + id(),
                        Long.toString(parentId()),
                        author(),
                        OptionalLong.of(score()),
                        created(),
                        body)
                .labelled(Markdown.time(created()))
                .anchoredAt("comment" + id() + "_" + parentId());
    }

    /** Titles and names come with HTML's entities. */
    static String plain(JsonNode object, String field) {
        return Lines.joined(Parser.unescapeEntities(Json.text(object, field), true));
    }
}
