package io.fetchcache.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Validators;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What every {@link Backend} promises. Extend it in your own tests:
 *
 * <pre>{@code
 * class MyBackendTest extends BackendContract {
 *     protected Backend newBackend(int maxItemBytes) {
 *         return new MyBackend(maxItemBytes);
 *     }
 * }
 * }</pre>
 *
 * Each test uses URLs of its own, so all of them can share one store.
 */
public abstract class BackendContract {
    private static final int ITEM_CAP = 64 * 1024;
    private static final Duration LONG = Duration.ofMinutes(10);
    private static final Duration BRIEF = Duration.ofMillis(200);
    private static final Instant CACHED_AT = Instant.parse("2030-01-01T00:00:00.123Z");

    private final String url = "https://contract.test/" + UUID.randomUUID();
    private final CacheKey key = new CacheKey("contract", url, "");
    private final CacheKey variant = new CacheKey("contract", url, "3:raw4:true");
    private final CacheKey otherNamespace = new CacheKey("elsewhere", url, "");
    private final CacheKey otherUrl = new CacheKey("contract", url + "2", "");

    @SuppressWarnings("NullAway.Init") // JUnit calls open() first.
    private Backend backend;

    /** A backend with this item cap and room for a megabyte or more. The suite closes it. */
    protected abstract Backend newBackend(int maxItemBytes);

    /** Lets the backend's time pass. Override it if the backend has a clock that a test can move. */
    protected void pass(Duration time) throws InterruptedException {
        Thread.sleep(time.toMillis());
    }

    @BeforeEach
    final void open() {
        backend = newBackend(ITEM_CAP);
    }

    @AfterEach
    final void close() {
        backend.close();
    }

    @Test
    final void hasAName() {
        assertThat(backend.name()).isNotBlank();
    }

    @Test
    final void anUnknownKeyIsAMiss() {
        assertMissing(key);
    }

    @Test
    final void anEntryComesBackWhole() {
        Document document = Document.markdown("# \"Crème\" \\ 東京 🙂\r\n\t\u0000 end")
                .with(Metadata.TITLE, "a \"title\"\n🙂")
                .with("empty", "")
                .withHints(new CacheHints(
                        Optional.of(new Validators(url + "/moved", "W/\"v1\"", "Tue, 01 Jan 2030 00:00:00 GMT")),
                        true));
        Entry entry = new Entry(document, CACHED_AT, Duration.ofMillis(90_500), token(key));

        backend.put(key, entry, LONG).join();

        assertThat(backend.get(key).join()).contains(entry);
        assertThat(backend.getLatest(key).join()).contains(entry);
    }

    @Test
    final void anAbsentValidatorStaysAbsent() {
        CacheHints hints = new CacheHints(Optional.of(new Validators(url, "\"v1\"", null)), false);
        Entry entry = new Entry(Document.markdown("text").withHints(hints), CACHED_AT, LONG, token(key));

        backend.put(key, entry, LONG).join();

        assertThat(backend.getLatest(key).join()).contains(entry);
    }

    @Test
    final void keysThatDifferInAnyPartAreApart() {
        List<CacheKey> keys = List.of(key, variant, otherNamespace, otherUrl);
        keys.forEach(each -> store(each, each.hash()));

        keys.forEach(each -> assertHolds(each, each.hash()));
    }

    @Test
    final void aSecondPutReplacesTheFirst() {
        store(key, "first");
        assertHolds(key, "first");

        store(key, "second");

        assertHolds(key, "second");
    }

    @Test
    final void anEntryIsGoneOnceItsTimeIsUp() throws InterruptedException {
        backend.put(key, entry("brief", token(key)), BRIEF).join();
        store(variant, "lasting");

        pass(BRIEF.multipliedBy(2));

        assertThat(backend.getLatest(key).join()).isEmpty();
        assertHolds(variant, "lasting");
    }

    @Test
    final void anEntryPastItsLifetimeIsKeptForAsLongAsAsked() throws InterruptedException {
        Entry expired = new Entry(Document.markdown("stale"), Instant.EPOCH, Duration.ofMillis(1), token(key));
        backend.put(key, expired, LONG).join();

        pass(Duration.ofMillis(10));

        assertHolds(key, "stale");
    }

    @Test
    final void removeDropsOneKeyAndCanBeRepeated() {
        store(key, "gone");
        store(variant, "stays");

        backend.remove(key).join();
        backend.remove(key).join();

        assertMissing(key);
        assertHolds(variant, "stays");
        store(key, "back");
        assertHolds(key, "back");
    }

    @Test
    final void anEntryOverTheItemCapIsRefusedAndTheStoreStaysWell() {
        byte[] noise = new byte[2 * ITEM_CAP];
        new Random(1).nextBytes(noise);
        CompletableFuture<Void> put =
                backend.put(key, entry(Base64.getEncoder().encodeToString(noise), token(key)), LONG);

        assertThatThrownBy(put::join).hasCauseInstanceOf(BackendException.TooLarge.class);

        assertMissing(key);
        store(key, "small");
        assertHolds(key, "small");
    }

    @Test
    final void aUrlStartsUnpurgedAndEachPurgeGivesItANewToken() {
        String never = token(key);
        backend.purge(key, LONG).join();
        String first = token(key);
        backend.purge(variant, LONG).join();
        String second = token(key);

        assertThat(never).isEqualTo(Backend.NEVER_PURGED);
        assertThat(List.of(never, first, second)).doesNotHaveDuplicates();
        assertThat(token(otherNamespace)).isEqualTo(second);
    }

    @Test
    final void purgeHidesEveryKeyOfItsUrlAndNoOther() {
        List.of(key, variant, otherNamespace, otherUrl).forEach(each -> store(each, "before"));

        backend.purge(key, LONG).join();

        List.of(key, variant, otherNamespace).forEach(this::assertMissing);
        assertHolds(otherUrl, "before");
    }

    @Test
    final void aFetchThatBeganBeforeAPurgeCannotBringItsEntryBack() {
        String before = token(key);
        backend.purge(key, LONG).join();

        backend.put(key, entry("late", before), LONG).join();

        assertMissing(key);
    }

    @Test
    final void aFetchThatBeganAfterAPurgeIsStored() {
        backend.purge(key, LONG).join();

        store(key, "after");

        assertHolds(key, "after");
    }

    @Test
    final void concurrentWritersEachReadBackTheirOwnEntry() {
        IntStream.range(0, 100).parallel().forEach(n -> {
            CacheKey own = new CacheKey("contract", url + "/" + n, "");
            store(own, "text " + n);
            assertHolds(own, "text " + n);
        });
    }

    private String token(CacheKey of) {
        return backend.purgeToken(of).join();
    }

    private void store(CacheKey under, String text) {
        backend.put(under, entry(text, token(under)), LONG).join();
    }

    private static Entry entry(String text, String purgeToken) {
        return new Entry(Document.markdown(text), CACHED_AT, LONG, purgeToken);
    }

    private void assertHolds(CacheKey under, String text) {
        assertThat(backend.get(under)
                        .join()
                        .map(entry -> entry.document().text().toString()))
                .contains(text);
        assertThat(backend.getLatest(under)
                        .join()
                        .map(entry -> entry.document().text().toString()))
                .contains(text);
    }

    private void assertMissing(CacheKey under) {
        assertThat(backend.get(under).join()).isEmpty();
        assertThat(backend.getLatest(under).join()).isEmpty();
    }
}
