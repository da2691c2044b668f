package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.tree.Comment;
import java.util.OptionalLong;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reads the parts that GitHub's replies have in common. */
final class GitHubJson {
    /** Only these fields are kept, so nothing else that a token reveals can reach a document. */
    private static final Set<String> FIELDS = Set.of(("id number title body state state_reason user login labels name"
                    + " comments review_comments comment_count created_at submitted_at published_at pull_request draft"
                    + " merged additions deletions changed_files head base label path line original_line start_line"
                    + " original_start_line diff_hunk in_reply_to_id pull_request_review_id filename previous_filename"
                    + " status patch files sha commit author date message parents stats full_name private description"
                    + " homepage language license spdx_id topics stargazers_count forks_count open_issues_count"
                    + " default_branch archived pushed_at type size content encoding tag_name prerelease assets"
                    + " browser_download_url owner truncated raw_url html_url"
                    // GraphQL
                    + " data errors repository discussion node databaseId createdAt upvoteCount category answer"
                    + " closed totalCount nodes replies pageInfo hasNextPage endCursor")
            .split(" ", -1));

    private static final Set<String> MAPS = Set.of("files");

    private GitHubJson() {}

    /** A missing node if {@code body} is not JSON. */
    static JsonNode parse(byte[] body) {
        return Json.read(body, FIELDS, MAPS);
    }

    /** The login in the field {@code role}. GitHub calls a deleted account "ghost". */
    static String login(JsonNode object, String role) {
        String login = Json.line(object.path(role), "login");
        return login.isEmpty() ? "ghost" : login;
    }

    /**
     * A comment on an issue, commit or gist, labelled with its time.
     *
     * @param anchorPrefix what GitHub's links put before its id, such as {@code issuecomment-}
     */
    static Comment comment(JsonNode comment, String parentId, String anchorPrefix) {
        String id = Long.toString(Json.number(comment, "id"));
        long created = Json.time(comment, "created_at");
        return new Comment(
                        id, parentId, login(comment, "user"), OptionalLong.empty(), created, Json.text(comment, "body"))
                .labelled(Markdown.time(created))
                .anchoredAt(anchorPrefix + id);
    }
}
