package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.github.GitHubApi.Reply;
import io.fetchcache.support.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads the lists of one document, such as an issue's comments, page by page. A page that fails ends that list and
 * skips the later ones, and the document is then partial.
 */
final class PagedLists {
    private static final int MAX_ITEMS = 5000;
    private static final long MAX_BYTES = 32 << 20;

    private final GitHubSession github;
    private @Nullable FetchException failure;

    /**
     * The items of a list.
     *
     * @param whole whether its last page was reached
     */
    record Items(List<JsonNode> all, boolean whole) {
        static final Items NONE = new Items(List.of(), true);
    }

    PagedLists(GitHubSession github) {
        this.github = github;
    }

    CompletableFuture<Items> read(String path) {
        return read(path, MAX_ITEMS);
    }

    /** Stops at the first page that brings the list to {@code wanted} items. */
    CompletableFuture<Items> read(String path, int wanted) {
        return read(github.firstPage(path), "", new ArrayList<>(), Math.min(wanted, MAX_ITEMS), 0);
    }

    /** Goes on with a list that is the field {@code name} of every page, from the first page that was read already. */
    CompletableFuture<Items> readOn(Reply first, String name) {
        return addPage(first, name, new ArrayList<>(), MAX_ITEMS, 0);
    }

    Optional<FetchException> failure() {
        return Optional.ofNullable(failure);
    }

    private CompletableFuture<Items> read(HttpUrl url, String name, List<JsonNode> items, int wanted, long bytes) {
        if (failure != null) {
            return completedFuture(new Items(items, false));
        }
        return Futures.branch(github.page(url), page -> addPage(page, name, items, wanted, bytes), cause -> {
            failure = FetchException.from(cause);
            return completedFuture(new Items(items, false));
        });
    }

    private CompletableFuture<Items> addPage(Reply page, String name, List<JsonNode> items, int wanted, long bytes) {
        JsonNode array = name.isEmpty() ? page.json() : page.json().path(name);
        array.forEach(items::add);
        boolean enough = items.size() >= wanted || bytes + page.size() > MAX_BYTES;
        return page.link().isEmpty() || array.isEmpty() || enough
                ? completedFuture(new Items(items, page.link().isEmpty() || array.isEmpty()))
                : read(page.link().get(), name, items, wanted, bytes + page.size());
    }
}
