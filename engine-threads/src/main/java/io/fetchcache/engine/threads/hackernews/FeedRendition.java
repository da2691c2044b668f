package io.fetchcache.engine.threads.hackernews;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.domain.Document;
import io.fetchcache.engine.threads.hackernews.HackerNewsUrl.Feed;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The stories of a feed.
 *
 * @param ranked whether they are in the site's order
 */
record FeedRendition(Feed feed, List<Item> stories, boolean ranked) implements Rendition {

    @Override
    public Markdown markdown() {
        Markdown markdown = new Markdown(title());
        if (stories.isEmpty() || !ranked) {
            markdown.paragraph(stories.isEmpty() ? "No stories." : "Not in rank order.");
        }
        int rank = 0;
        for (Item story : stories) {
            String byline = story.author() + ", " + Markdown.time(story.created()) + ", "
                    + counted(story.points(), "point") + ", " + counted(story.commentCount(), "comment");
            markdown.listed(++rank, story.title(), story.url(), byline, story.address());
        }
        return markdown;
    }

    @Override
    public void fill(ObjectNode root) {
        ArrayNode rows = root.put("feed", name()).putArray("stories");
        for (Item story : stories) {
            ObjectNode row = rows.addObject().put("id", story.id()).put("title", story.title());
            if (!story.url().isEmpty()) {
                row.put("url", story.url());
            }
            row.put("author", story.author())
                    .put("points", story.points())
                    .put("num_comments", story.commentCount())
                    .put("created", story.created());
        }
    }

    @Override
    public Document describe(Document document) {
        return document.with("feed", name()).with("stories", Integer.toString(stories.size()));
    }

    @Override
    public String title() {
        return "Hacker News: " + feed.title;
    }

    private String name() {
        return feed.name().toLowerCase(Locale.ROOT);
    }
}
