package io.fetchcache.adapter.webui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.fetchcache.testing.Eventually;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TemporaryFilesTest {
    private final TemporaryFiles files = new TemporaryFiles(10);

    @Test
    void aFileCountsTowardTheBoundUntilItsViewIsCollected() throws IOException {
        List<ByteBuffer> views = new ArrayList<>();
        views.add(files.write(List.of(UTF_8.encode("abc"), UTF_8.encode("def"))));

        assertThatIOException().isThrownBy(() -> files.write(List.of(UTF_8.encode("12345"))));
        views.add(files.write(List.of(UTF_8.encode("1234"))));
        assertThat(views.stream().map(view -> UTF_8.decode(view).toString()).toList())
                .containsExactly("abcdef", "1234");

        views.clear();
        Eventually.holds("the space is free again", () -> {
            System.gc();
            return hasRoomFor(10);
        });
    }

    private boolean hasRoomFor(int bytes) {
        try {
            return files.write(List.of(ByteBuffer.allocate(bytes))).remaining() == bytes;
        } catch (IOException full) {
            return false;
        }
    }
}
