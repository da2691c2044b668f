package io.fetchcache.excerpt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import io.fetchcache.support.MemoryBudget;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class IndexingTest {
    private static final TextSelection QUESTION = TextSelection.ALL.withQuery("gulls");
    private static final TextSelection WINDOW = TextSelection.ALL.withWindow(new Window(0, 3000));

    private final Document document = Document.markdown(Documents.filler(1000));
    private final MemoryBudget memory = new MemoryBudget(4 << 20);
    private final Queue<Runnable> tasks = new ArrayDeque<>();

    @Test
    void anIndexIsBuiltOnAWorkerWithinTheBudgetAndOnlyOnce() {
        Excerpts excerpts = new Excerpts(1 << 20, memory, tasks::add);

        CompletableFuture<Document> first = excerpts.cut(document, QUESTION);
        assertThat(first).isNotDone();
        assertThat(memory.used()).isGreaterThan(document.text().size());
        tasks.remove().run();
        assertThat(first).isCompleted();

        assertThat(excerpts.cut(document, QUESTION)).isNotDone();
        assertThat(memory.used()).isZero();
        assertThat(excerpts.preview(document, WINDOW, 500)).isCompleted();
    }

    @Test
    void anIndexOverTheLimitIsUsedAndNotKept() {
        Excerpts excerpts = new Excerpts(10_000, memory, tasks::add);
        CompletableFuture<Document> first = excerpts.cut(document, QUESTION);
        tasks.remove().run();

        assertThat(first.join().metadata()).containsEntry(Metadata.EXCERPT, "passages");
        assertThat(excerpts.cut(document, QUESTION)).isNotDone();
        assertThat(memory.used()).isPositive();
    }

    @Test
    void aTextTooLongToIndexCanStillBeReadInWindows() {
        Excerpts excerpts = new Excerpts(1 << 20, new MemoryBudget(100_000), tasks::add);

        assertThatThrownBy(excerpts.cut(document, QUESTION)::join).hasMessageContaining("too long to index");
        assertThat(excerpts.preview(document, WINDOW, 500)
                        .join()
                        .window()
                        .text()
                        .length())
                .isEqualTo(3000);
        assertThat(tasks).isEmpty();
    }
}
