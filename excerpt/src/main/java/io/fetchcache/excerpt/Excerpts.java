package io.fetchcache.excerpt;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Text;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.support.Checks;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Permit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts what a {@link TextSelection} asks for out of a document. It keeps an index of each text that it has read lately,
 * so only the first request about a document pays for reading it. Indexing and searching run on its own threads,
 * never on the caller's. Thread-safe, and there is nothing to close.
 *
 * <pre>{@code
 * Document answer = new Excerpts().cut(document, TextSelection.ALL.withQuery("default port")).join();
 * }</pre>
 */
public final class Excerpts {
    private static final long DEFAULT_MAX_INDEX_BYTES = 16 << 20;

    // The heap that building takes for a moment, for each byte of the text.
    private static final int LAYOUT_BYTES_PER_BYTE = 5;
    private static final int SEARCH_INDEX_BYTES_PER_BYTE = 10;

    private final long maxIndexBytes;
    private final MemoryBudget memory;
    private final Executor workers;
    private volatile @Nullable Indexes indexes;

    /**
     * A window of a text that is too long to return whole, and an outline of what follows the window.
     *
     * @param outline one line for each of the larger sections, or empty
     */
    public record Preview(Document window, String outline) {}

    /** Keeps up to 16 MiB of indexes, and builds them within {@link MemoryBudget#shared()}. */
    public Excerpts() {
        this(DEFAULT_MAX_INDEX_BYTES, MemoryBudget.shared());
    }

    /** Keeps up to {@code maxIndexBytes} of indexes, and waits for room in {@code memory} before it builds one. */
    public Excerpts(long maxIndexBytes, MemoryBudget memory) {
        this(
                maxIndexBytes,
                memory,
                DaemonThreads.atMost(Math.max(2, Runtime.getRuntime().availableProcessors()), "excerpt"));
    }

    Excerpts(long maxIndexBytes, MemoryBudget memory, Executor workers) {
        this.maxIndexBytes = Checks.atLeast(0, "maxIndexBytes", maxIndexBytes);
        this.memory = memory;
        this.workers = workers;
    }

    /**
     * The selected part of {@code whole}, as a document. A section, passages and an outline are Markdown, and have the
     * metadata field {@code excerpt}. A section or query that matches nothing is not an error: the text says so. The
     * future fails with a {@link FetchException} if the text is too long to index within the memory budget.
     */
    public CompletableFuture<Document> cut(Document whole, TextSelection selection) {
        if (!selection.isExcerpt() && keepsLinks(whole, selection)) {
            return completedFuture(selection.window().cut(whole));
        }
        return onWorker(
                whole,
                selection,
                view -> new ExcerptWriter(view, selection)
                        .write(() -> indexes().searchIndex(whole.text(), view.layout())));
    }

    /** The section that a URL's fragment names, which is {@code selection}'s section, or nothing if there is none. */
    public CompletableFuture<Optional<Document>> cutAtFragment(Document whole, TextSelection selection) {
        if (isTooLong(whole, selection)) {
            return completedFuture(Optional.empty());
        }
        return onWorker(whole, selection, view -> {
            List<Range> sections = new SectionFinder(view).named(selection.section());
            return sections.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new ExcerptWriter(view, selection).section(sections.get(0), sections));
        });
    }

    /**
     * A window that ends with a whole paragraph, row or code block, and an outline of the rest.
     *
     * @param outlineChars how many of the window's characters go to the outline, or zero for none
     */
    public CompletableFuture<Preview> preview(Document whole, TextSelection selection, int outlineChars) {
        if (selection.links() && isTooLong(whole, selection)) {
            return completedFuture(new Preview(selection.window().cut(whole), ""));
        }
        Function<DocumentView, Preview> step = view -> {
            Range rest = new Range(selection.window().start(), view.whole().end());
            Range shown = view.limitAtBoundary(rest, selection.window().maxChars() - outlineChars);
            return new Preview(
                    new ExcerptWriter(view, selection).window(shown),
                    new Outline(view, new Range(shown.end(), rest.end())).brief(outlineChars));
        };
        // This is the default reply for a long page, so a repeat is spared the change of thread.
        Layout layout = selection.links() ? layoutIfBuilt(whole.text()) : null;
        return layout == null
                ? onWorker(whole, selection, step)
                : completedFuture(step.apply(new DocumentView(whole, layout, true)));
    }

    private <T> CompletableFuture<T> onWorker(Document whole, TextSelection selection, Function<DocumentView, T> step) {
        if (isTooLong(whole, selection)) {
            return failedFuture(new FetchException(
                    Reason.ERROR,
                    "At " + whole.text().length()
                            + " characters, this document is too long to index in the memory that the server has."
                            + " Read it with start_char and max_chars alone."));
        }
        boolean links = keepsLinks(whole, selection);
        Supplier<T> work = () -> step.apply(new DocumentView(whole, indexes().layout(whole.text()), links));
        return isIndexed(whole.text(), selection)
                ? CompletableFuture.supplyAsync(work, workers)
                : Permit.using(
                        memory.reserve(bytesToIndex(whole, selection)),
                        reserved -> CompletableFuture.supplyAsync(work, workers));
    }

    /** What looks like a link in JSON or TOON is data. */
    private static boolean keepsLinks(Document whole, TextSelection selection) {
        return selection.links() || !whole.isMarkdown();
    }

    private boolean isTooLong(Document whole, TextSelection selection) {
        return bytesToIndex(whole, selection) > memory.maxReservation();
    }

    private static long bytesToIndex(Document whole, TextSelection selection) {
        return (long) whole.text().size()
                * (selection.query().isEmpty() ? LAYOUT_BYTES_PER_BYTE : SEARCH_INDEX_BYTES_PER_BYTE);
    }

    private boolean isIndexed(Text text, TextSelection selection) {
        return layoutIfBuilt(text) != null
                && (selection.query().isEmpty() || indexes().hasSearchIndex(text));
    }

    private @Nullable Layout layoutIfBuilt(Text text) {
        Indexes built = indexes;
        return built == null ? null : built.layoutIfBuilt(text);
    }

    // Made on first use, so that a program that cuts only windows does not load the classes behind it.
    private synchronized Indexes indexes() {
        Indexes built = indexes;
        if (built == null) {
            built = new Indexes(maxIndexBytes);
            indexes = built;
        }
        return built;
    }
}
