package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.engine.threads.internal.SiteUrls;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;

/** What a Hacker News URL names. */
sealed interface HackerNewsUrl {
    String SITE = "https://news.ycombinator.com";

    /** The one spelling that all others reduce to. */
    String canonical();

    /** A story, poll, job or comment, with what was said under it. */
    record Discussion(long id) implements HackerNewsUrl {
        static final String PREFIX = SITE + "/item?id=";

        @Override
        public String canonical() {
            return PREFIX + id;
        }
    }

    /** The first page of a list of stories. */
    enum Feed implements HackerNewsUrl {
        FRONT_PAGE("news", "Front page", "topstories", "search?tags=front_page"),
        NEWEST("newest", "Newest", "newstories", "search_by_date?tags=story"),
        ASK("ask", "Ask HN", "askstories", "search_by_date?tags=ask_hn"),
        SHOW("show", "Show HN", "showstories", "search_by_date?tags=show_hn");

        private final String canonical;
        final String title;
        final String firebaseList;
        final String algoliaSearch;

        Feed(String path, String title, String firebaseList, String algoliaSearch) {
            this.canonical = SITE + "/" + path;
            this.title = title;
            this.firebaseList = firebaseList;
            this.algoliaSearch = algoliaSearch;
        }

        @Override
        public String canonical() {
            return canonical;
        }
    }

    /** What {@code url} names, if it is an item or a feed. */
    static Optional<HackerNewsUrl> parse(String url) {
        return SiteUrls.parse(url, "news.ycombinator.com"::equals).flatMap(HackerNewsUrl::read);
    }

    private static Optional<HackerNewsUrl> read(HttpUrl url) {
        String page = String.join("/", SiteUrls.segments(url));
        if (page.equals("item")) {
            long id = SiteUrls.number(url, "id");
            return id > 0 ? Optional.of(new Discussion(id)) : Optional.empty();
        }
        // A query asks for a later page, which only the site itself can give.
        if (!Set.of("", "p=1").contains(Objects.requireNonNullElse(url.query(), ""))) {
            return Optional.empty();
        }
        return switch (page) {
            case "", "news" -> Optional.of(Feed.FRONT_PAGE);
            case "newest" -> Optional.of(Feed.NEWEST);
            case "ask" -> Optional.of(Feed.ASK);
            case "show" -> Optional.of(Feed.SHOW);
            default -> Optional.empty();
        };
    }
}
