package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.tree.Comment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import tools.jackson.databind.JsonNode;

/** Algolia's copy of an item, with all that is under it. */
record AlgoliaTree(Item root, long storyId, List<Comment> comments, List<Item> pollOptions) {

    static AlgoliaTree of(JsonNode root) {
        List<Comment> comments = new ArrayList<>();
        Queue<JsonNode> parents = new ArrayDeque<>(List.of(root));
        while (!parents.isEmpty()) {
            JsonNode parent = parents.remove();
            for (JsonNode reply : parent.path("children")) {
                comments.add(Item.fromAlgolia(reply).asReplyTo(Long.toString(Json.number(parent, "id"))));
                parents.add(reply);
            }
        }
        List<Item> options = root.path("options")
                .valueStream()
                .filter(JsonNode::isObject)
                .map(Item::fromAlgolia)
                .toList();
        return new AlgoliaTree(Item.fromAlgolia(root), Json.number(root, "story_id"), comments, options);
    }
}
