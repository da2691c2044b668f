package io.fetchcache.engine.threads.reddit;

import io.fetchcache.engine.threads.common.UrlParts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** What a Reddit URL names. Its parts are checked here, so that they are safe in a request's path and query. */
sealed interface RedditUrl {
    String SITE = "https://www.reddit.com";

    /** The path, which is the same on the site and on the API. */
    String path();

    /** The one spelling that all others reduce to. */
    default String canonical() {
        return SITE + path();
    }

    /**
     * A thread, or one branch of it.
     *
     * @param commentId the comment of a permalink; empty for the whole thread
     * @param context how many of that comment's ancestors to show
     * @param sort the order that the URL asks for, or empty. It becomes an option, and so is not part of the spelling
     */
    record Comments(String postId, String commentId, int context, String sort) implements RedditUrl {
        @Override
        public String path() {
            return "/comments/" + postId + (commentId.isEmpty() ? "" : "/_/" + commentId);
        }

        @Override
        public String canonical() {
            return SITE + path() + (context == 0 ? "" : "?context=" + context);
        }

        Comments branch(String id) {
            return new Comments(postId, id, 0, "");
        }
    }

    /** A share link. Only Reddit knows where it leads. */
    record Share(String path) implements RedditUrl {}

    /**
     * A page of a subreddit's posts.
     *
     * @param period the {@code t} of a top or controversial listing, or empty
     * @param after the post that the page follows, or empty
     */
    record Listing(String subreddit, String sort, String period, int limit, String after) implements RedditUrl {
        static final int DEFAULT_LIMIT = 25;

        @Override
        public String path() {
            return "/r/" + subreddit + "/" + sort;
        }

        @Override
        public String canonical() {
            StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
            if (!after.isEmpty()) {
                query.add("after=" + after);
            }
            if (limit != DEFAULT_LIMIT) {
                query.add("limit=" + limit);
            }
            if (!period.isEmpty()) {
                query.add("t=" + period);
            }
            return SITE + path() + query;
        }

        Listing pageAfter(String name) {
            return new Listing(subreddit, sort, period, limit, name);
        }
    }

    /** What {@code url} names, if it is a thread, a share link or a listing. */
    static Optional<RedditUrl> parse(String url) {
        return UrlParts.of(url, Reader.HOSTS).flatMap(Reader::read);
    }

    /** Whether {@code text} is the base-36 id of a post or comment. */
    static boolean isId(String text) {
        return UrlParts.isMadeOf(text, Reader.BASE_36, 16);
    }

    /** The grammar of Reddit's paths. */
    final class Reader {
        private static final List<String> HOSTS = List.of(
                "www.reddit.com",
                "reddit.com",
                "old.reddit.com",
                "new.reddit.com",
                "np.reddit.com",
                "m.reddit.com",
                "sh.reddit.com",
                "redd.it");
        private static final String BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz";
        private static final String NAME = BASE_36 + "_-+.";
        private static final String TOKEN = BASE_36 + BASE_36.toUpperCase(Locale.ROOT) + "_-";
        private static final Set<String> OWNERS = Set.of("r", "u", "user");
        private static final Set<String> COMMENT_SORTS =
                Set.copyOf(RedditOptions.SORT.type().choices());
        private static final Set<String> POST_SORTS = Set.of("hot", "new", "top", "rising", "controversial", "best");
        private static final Set<String> PERIODS = Set.of("hour", "day", "week", "month", "year", "all");
        private static final int MOST_CONTEXT = 8;
        private static final int MOST_POSTS = 100;

        private Reader() {}

        private static Optional<RedditUrl> read(UrlParts url) {
            List<String> path = url.segments().stream()
                    .filter(segment -> !segment.equals(".json"))
                    .map(Reader::plain)
                    .toList();
            if (url.host().equals("redd.it")) {
                return path.size() == 1 ? comments(path, url) : Optional.empty();
            }
            boolean owned = path.size() >= 2 && OWNERS.contains(path.get(0)) && isName(path.get(1));
            List<String> rest = owned ? path.subList(2, path.size()) : path;
            String kind = rest.isEmpty() ? "hot" : rest.get(0);
            if (rest.size() >= 2 && (kind.equals("comments") || kind.equals("gallery"))) {
                return comments(rest.subList(1, rest.size()), url);
            }
            if (owned && url.segments().size() == 4 && rest.size() == 2 && kind.equals("s")) {
                // Unlike the rest of the path, the token is case-sensitive.
                String token = url.segments().get(3);
                return UrlParts.isMadeOf(token, TOKEN, 40)
                        ? Optional.of(new Share("/" + path.get(0) + "/" + path.get(1) + "/s/" + token))
                        : Optional.empty();
            }
            boolean listing = owned && path.get(0).equals("r") && rest.size() <= 1 && POST_SORTS.contains(kind);
            return listing ? Optional.of(listing(path.get(1), kind, url)) : Optional.empty();
        }

        /** Reads {@code POST[/SLUG[/COMMENT]]}. */
        private static Optional<RedditUrl> comments(List<String> path, UrlParts url) {
            String comment = path.size() > 2 ? path.get(2) : "";
            if (path.size() > 3 || !isId(path.get(0)) || !(comment.isEmpty() || isId(comment))) {
                return Optional.empty();
            }
            int context = comment.isEmpty() ? 0 : (int) Math.min(MOST_CONTEXT, url.number("context"));
            return Optional.of(new Comments(path.get(0), comment, context, url.parameterAmong("sort", COMMENT_SORTS)));
        }

        private static RedditUrl listing(String subreddit, String sort, UrlParts url) {
            boolean hasPeriod = sort.equals("top") || sort.equals("controversial");
            int limit = (int) Math.min(MOST_POSTS, url.number("limit"));
            String after = url.parameter("after");
            return new Listing(
                    subreddit,
                    sort,
                    hasPeriod ? url.parameterAmong("t", PERIODS) : "",
                    limit == 0 ? Listing.DEFAULT_LIMIT : limit,
                    after.startsWith("t3_") && isId(after.substring(3)) ? after : "");
        }

        private static boolean isName(String segment) {
            return UrlParts.isMadeOf(segment, NAME, 2000) && !segment.startsWith(".") && !segment.endsWith(".rss");
        }

        private static String plain(String segment) {
            String lower = segment.toLowerCase(Locale.ROOT);
            return lower.endsWith(".json") ? lower.substring(0, lower.length() - ".json".length()) : lower;
        }
    }
}
