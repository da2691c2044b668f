package io.fetchcache.engine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyTest {
    private static final int MIB = 1 << 20;

    /** Bodies of up to 1 MiB stay on the heap. */
    private final MemoryBudget memory = new MemoryBudget(16 * MIB);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100_000, MIB, 2 * MIB + 1})
    void readsBackTheSameFromTheHeapAndFromAFile(int size) throws IOException {
        byte[] sent = random(size);
        try (Body body = new Body(new BodyStore(memory, folder), part -> {})) {
            body.fill(new Buffer().write(sent), size);

            assertThat(body.firstBytes(10)).isEqualTo(Arrays.copyOf(sent, Math.min(10, size)));
            assertThat(body.bytes()).isEqualTo(sent);
            assertThat(body.stream().readAllBytes()).isEqualTo(sent);
        }
        assertThat(memory.used()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void whatArrivedBeforeTheDiskFailedCanStillBeRead() {
        byte[] sent = random(2 * MIB);
        BodyStore store = new BodyStore(memory, folder.resolve("missing"));
        try (Body body = new Body(store, part -> {})) {
            assertThatThrownBy(() -> body.fill(new Buffer().write(sent), sent.length))
                    .isInstanceOf(FetchException.class);

            assertThat(body.bytes()).isEqualTo(Arrays.copyOf(sent, MIB));
        }
        assertThat(store.bytes()).isZero();
        assertThat(memory.used()).isZero();
    }

    @Test
    void workThatWaitedForItsMemoryDoesNotStartUnderItsLock() throws IOException {
        Body body = new Body(new BodyStore(memory, folder), part -> {});
        body.fill(new Buffer().write(random(MIB)), MIB);
        memory.tryHold(2 * MIB);
        CompletableFuture<Boolean> underLock =
                memory.reserve(Long.MAX_VALUE).thenApply(reservation -> Thread.holdsLock(body));
        assertThat(underLock).isNotDone();

        body.close();

        assertThat(underLock).isCompletedWithValue(false);
    }

    private static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        return bytes;
    }
}
