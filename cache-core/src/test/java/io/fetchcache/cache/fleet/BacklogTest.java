package io.fetchcache.cache.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheKey;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private static final Supplier<CompletableFuture<Void>> SEND = CompletableFuture::new;
    private static final int TOO_MANY = 4200;

    private final Backlog backlog = new Backlog(() -> false);

    @Test
    void storesCrowdOutOnlyOlderStores() {
        backlog.addPurge(key("purged"), SEND);
        backlog.addWrite(key("deleted"), Backlog.Kind.REMOVAL, SEND);

        IntStream.rangeClosed(1, TOO_MANY).forEach(n -> backlog.addWrite(key(n), Backlog.Kind.STORE, SEND));

        assertThat(backlog.hasPurge(key("purged"))).isTrue();
        assertThat(backlog.hasWrite(key("deleted"))).isTrue();
        assertThat(backlog.hasWrite(key(1))).isFalse();
        assertThat(backlog.hasWrite(key(TOO_MANY))).isTrue();
    }

    @Test
    void removalsAreBoundedAndCrowdOutNoPurge() {
        backlog.addPurge(key("purged"), SEND);

        IntStream.rangeClosed(1, TOO_MANY).forEach(n -> backlog.addWrite(key(n), Backlog.Kind.REMOVAL, SEND));

        assertThat(backlog.hasPurge(key("purged"))).isTrue();
        assertThat(backlog.hasWrite(key(1))).isFalse();
    }

    private static CacheKey key(Object path) {
        return new CacheKey("", "https://site.test/" + path, "");
    }
}
