package io.fetchcache.app.fetch;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.support.Timer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;

/** One run of the fetch command: each distinct URL is fetched once, and failures are listed at the end. */
public final class ListFetch {
    private final Dispatcher dispatcher;
    private final Output output;
    private final PrintWriter err;
    private final List<Failure> failures = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();

    private record Failure(String url, FetchException error) {
        String cause() {
            return error.getMessage() + " [" + error.code() + "]";
        }

        /** With the URL as it was given, since a message leaves out the query values that may tell two apart. */
        String listed() {
            return cause().startsWith(url + " ") ? cause() : url + ": " + cause();
        }
    }

    public ListFetch(Dispatcher dispatcher, Output output, PrintWriter err) {
        this.dispatcher = dispatcher;
        this.output = output;
        this.err = err;
    }

    /**
     * Fetches and writes {@code urls}.
     *
     * @param parallel the most fetches at once
     * @param perHost the most of those for one host
     * @return whether all were fetched
     * @throws IOException if the output cannot be written
     */
    public boolean run(List<String> urls, EngineOptions options, int parallel, int perHost)
            throws IOException, InterruptedException {
        List<ListedUrl> targets = distinctTargets(urls, options);
        int total = targets.size() + failures.size();
        Batch batch = new Batch(targets, dispatcher, Timer.SYSTEM, parallel, perHost);
        ProgressBar progress =
                new ProgressBar(total > 1 && Terminal.isError() ? err : new PrintWriter(Writer.nullWriter()), total);
        // Standard output keeps the list's order, so a result waits there for those before it. Files need not wait.
        Map<ListedUrl, Batch.Result> early = new HashMap<>();
        int written = 0;
        try {
            for (int left = targets.size(); left > 0; left--) {
                progress.show(total - left, failures.size());
                Batch.Result result = batch.next();
                progress.hide();
                if (output.directory() != null) {
                    write(result, total);
                    continue;
                }
                early.put(result.target(), result);
                while (written < targets.size() && early.containsKey(targets.get(written))) {
                    write(Objects.requireNonNull(early.remove(targets.get(written++))), total);
                }
            }
        } finally {
            remarks.forEach(err::println);
            if (total > 1 && !failures.isEmpty()) {
                err.println(failures.size() + " of " + total + " URLs failed:");
            }
            failures.forEach(failure -> err.println(total > 1 ? failure.listed() : "fetchcache: " + failure.cause()));
        }
        return failures.isEmpty();
    }

    private List<ListedUrl> distinctTargets(List<String> urls, EngineOptions options) {
        Map<CacheKey, ListedUrl> targets = new LinkedHashMap<>();
        for (String url : new LinkedHashSet<>(urls)) {
            try {
                ListedUrl target = ListedUrl.of(FetchRequest.of(url, options), dispatcher);
                targets.putIfAbsent(target.key(), target);
            } catch (FetchException invalid) {
                fail(url, invalid);
            }
        }
        return List.copyOf(targets.values());
    }

    private void write(Batch.Result result, int total) throws IOException {
        ListedUrl target = result.target();
        Document document;
        try {
            document = output.excerpts()
                    .cut(result.fetch().join(), output.selection())
                    .join();
        } catch (CompletionException | CancellationException failure) {
            fail(target.request().url(), FetchException.from(failure));
            return;
        }
        Path directory = output.directory();
        if (directory == null) {
            output.print(target, document, total > 1);
        } else {
            output.save(target, document, directory);
        }
        if (!output.json()) {
            remarkOn(target, document, total == 1 && directory == null);
        }
    }

    /** Tells what bare text cannot: that it was cut, or the notice of a document that is not Markdown. */
    private void remarkOn(ListedUrl target, Document document, boolean printedAlone) {
        Metadata metadata = document.metadata();
        String prefix = target.shownUrl() + ": ";
        if (metadata.containsKey(Metadata.NEXT_START_CHAR)) {
            // A lone part ends in mid-line, and in a terminal this remark would run on from it.
            String lineBreak = printedAlone ? "\n" : "";
            remarks.add(lineBreak + prefix + "cut from " + metadata.get(Metadata.TOTAL_CHARS)
                    + " characters. Continue with --start-char " + metadata.get(Metadata.NEXT_START_CHAR)
                    + (metadata.containsKey(Metadata.VERSION) ? " --version " + metadata.get(Metadata.VERSION) : ""));
        } else if (document.text().length() == 0 && metadata.containsKey(Metadata.TOTAL_CHARS)) {
            remarks.add(prefix + "--start-char is past the end of its " + metadata.get(Metadata.TOTAL_CHARS)
                    + " characters.");
        }
        if (!document.isMarkdown()) {
            document.notice().ifPresent(notice -> remarks.add(prefix + notice));
        }
    }

    private void fail(String url, FetchException error) {
        failures.add(new Failure(ListedUrl.shown(url), error));
    }
}
