package io.fetchcache.engine.threads.reddit;

import io.fetchcache.engine.threads.internal.SiteUrls;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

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
        return SiteUrls.parse(url, Reader.HOST.asMatchPredicate()).flatMap(Reader::read);
    }

    /** Whether {@code text} is the base-36 id of a post or comment. */
    static boolean isId(String text) {
        return Reader.ID.matcher(text).matches();
    }

    /** The grammar of Reddit's paths. */
    final class Reader {
        private static final Pattern HOST = Pattern.compile("((www|old|new|np|m|sh)\\.)?reddit\\.com|redd\\.it");
        private static final Pattern ID = Pattern.compile("[0-9a-z]{1,16}");
        private static final String NAME = "([0-9a-z_+-][0-9a-z_+.-]{0,1999}(?<!\\.rss))";
        private static final Pattern THREAD = Pattern.compile(
                "(?:(?:r|u|user)/" + NAME + "/)?(?:comments|gallery)/(" + ID + ")(?:/[^/]+(?:/(" + ID + "))?)?");
        private static final Pattern SHARE = Pattern.compile("(?:r|u|user)/" + NAME + "/s/[0-9a-z_-]{1,40}");
        private static final Pattern LISTING =
                Pattern.compile("r/" + NAME + "(?:/(hot|new|top|rising|controversial|best))?");
        private static final Set<String> PERIODS = Set.of("hour", "day", "week", "month", "year", "all");
        private static final int MAX_CONTEXT = 8;
        private static final int MAX_POSTS = 100;

        private Reader() {}

        private static Optional<RedditUrl> read(HttpUrl url) {
            String written = String.join("/", SiteUrls.segments(url)).replaceFirst("(?i)/?\\.json$", "");
            String path = written.toLowerCase(Locale.ROOT);
            if (url.host().equals("redd.it")) {
                return isId(path) ? Optional.of(comments(path, "", url)) : Optional.empty();
            }
            Matcher thread = THREAD.matcher(path);
            if (thread.matches()) {
                return Optional.of(comments(thread.group(2), Objects.requireNonNullElse(thread.group(3), ""), url));
            }
            if (SHARE.matcher(path).matches()) {
                // Unlike the rest of the path, the token at its end is case-sensitive.
                int token = path.lastIndexOf('/');
                return Optional.of(new Share("/" + path.substring(0, token) + written.substring(token)));
            }
            Matcher listing = LISTING.matcher(path);
            return listing.matches()
                    ? Optional.of(listing(listing.group(1), Objects.requireNonNullElse(listing.group(2), "hot"), url))
                    : Optional.empty();
        }

        private static RedditUrl comments(String post, String comment, HttpUrl url) {
            int context = comment.isEmpty() ? 0 : (int) Math.min(MAX_CONTEXT, SiteUrls.number(url, "context"));
            String sort = SiteUrls.parameter(url, "sort");
            return new Comments(
                    post, comment, context, RedditOptions.SORT.type().choices().contains(sort) ? sort : "");
        }

        private static RedditUrl listing(String subreddit, String sort, HttpUrl url) {
            String period = SiteUrls.parameter(url, "t");
            int limit = (int) Math.min(MAX_POSTS, SiteUrls.number(url, "limit"));
            String after = SiteUrls.parameter(url, "after");
            return new Listing(
                    subreddit,
                    sort,
                    (sort.equals("top") || sort.equals("controversial")) && PERIODS.contains(period) ? period : "",
                    limit == 0 ? Listing.DEFAULT_LIMIT : limit,
                    after.startsWith("t3_") && isId(after.substring(3)) ? after : "");
        }
    }
}
