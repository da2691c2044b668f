package io.fetchcache.excerpt;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.support.DaemonThreads;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cuts what a {@link TextSelection} asks for out of a document. It keeps what it learns about a text, so that only the first
 * question about a document pays for reading it. That work runs on threads of its own, and never on the caller's.
 * Thread-safe, and there is nothing to close.
 *
 * <pre>{@code
 * Document answer = new Excerpts().cut(document, TextSelection.ALL.withQuery("default port")).join();
 * }</pre>
 */
public final class Excerpts {
    private static final long DEFAULT_MAX_BYTES = 16 << 20;

    private final long maxBytes;
    private final Executor workers;
    private volatile @Nullable Indexes indexes;

    public Excerpts() {
        this(
                DEFAULT_MAX_BYTES,
                DaemonThreads.atMost(Math.max(2, Runtime.getRuntime().availableProcessors()), "excerpt"));
    }

    Excerpts(long maxBytes, Executor workers) {
        this.maxBytes = maxBytes;
        this.workers = workers;
    }

    /**
     * The selected part of {@code whole}, as a document. A section, passages and an outline are Markdown, and have the
     * metadata field {@code excerpt}. A section or query that matches nothing is not an error: the text says so.
     */
    public CompletableFuture<Document> cut(Document whole, TextSelection selection) {
        if (!selection.isExcerpt() && (selection.links() || !whole.isMarkdown())) {
            return completedFuture(selection.window().cut(whole));
        }
        return onWorker(
                whole,
                selection,
                source -> new ExcerptWriter(source, selection)
                        .write(() -> indexes().searchIndex(whole.text(), source.layout())));
    }

    /** The section that a URL's fragment names, which is {@code selection}'s section, or nothing if there is none. */
    public CompletableFuture<Optional<Document>> cutAtFragment(Document whole, TextSelection selection) {
        return onWorker(whole, selection, source -> {
            List<Range> sections = new SectionFinder(source).named(selection.section());
            return sections.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new ExcerptWriter(source, selection).section(sections));
        });
    }

    /**
     * A window of a text that is too long to return whole, and an outline of what follows the window.
     *
     * @param outline one line for each of the larger sections, or empty
     */
    public record Preview(Document window, String outline) {}

    /**
     * A window that ends with a whole paragraph, row or code block, and an outline that takes its room out of the window.
     *
     * @param outlineChars the most characters for the outline, or zero for none
     */
    public CompletableFuture<Preview> preview(Document whole, TextSelection selection, int outlineChars) {
        Function<Source, Preview> step = source -> {
            Range rest = new Range(selection.window().start(), source.whole().end());
            int maxChars = selection.window().maxChars() - outlineChars;
            Range shown = source.limitAtBoundary(rest, maxChars);
            return new Preview(
                    new ExcerptWriter(source, selection).window(shown),
                    new Outline(source, new Range(shown.end(), rest.end())).brief(outlineChars));
        };
        // This is the default reply for a long page, so a repeat is spared the change of thread.
        Indexes built = indexes;
        Layout layout = built == null || !selection.links() ? null : built.layoutIfBuilt(whole.text());
        return layout == null
                ? onWorker(whole, selection, step)
                : completedFuture(step.apply(new Source(whole, layout, true)));
    }

    private <T> CompletableFuture<T> onWorker(Document whole, TextSelection selection, Function<Source, T> step) {
        return CompletableFuture.supplyAsync(
                () -> step.apply(
                        new Source(whole, indexes().layout(whole.text()), selection.links() || !whole.isMarkdown())),
                workers);
    }

    // Made on first use, so that a program that cuts only windows does not load the classes behind it.
    private synchronized Indexes indexes() {
        Indexes built = indexes;
        if (built == null) {
            built = new Indexes(maxBytes);
            indexes = built;
        }
        return built;
    }
}
