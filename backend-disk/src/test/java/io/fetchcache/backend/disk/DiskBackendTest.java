package io.fetchcache.backend.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheHints.Restriction;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.HostGate;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Product;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlite.JDBC;

/** Each backend that a test opens stands for a process of its own. */
class DiskBackendTest {
    private static final Duration KEEP = Duration.ofMinutes(10);

    private final FakeTime time = new FakeTime();
    private final List<Backend> opened = new ArrayList<>();
    private final CacheKey key = key("https://pages.test/tides");

    @TempDir
    Path home;

    @AfterEach
    void close() {
        opened.forEach(Backend::close);
    }

    /** Never change the file: it is what users have on their disks. */
    @Test
    void whatFormatVersion1StoredIsStillRead() throws IOException {
        Files.createDirectories(folder());
        try (InputStream stored = new GZIPInputStream(getClass().getResourceAsStream("/cache-v1.db.gz"))) {
            Files.copy(stored, file());
        }
        DiskBackend disk = open(builder().build());

        Document document = disk.get(key).join().orElseThrow().document();

        assertThat(document.text()).hasToString("# Tides\n\n\"Crème\" 東京");
        assertThat(document.anchors().offsetOf("top")).hasValue(0);
        assertThat(disk.purgeHost("pages.test").join()).isOne();
    }

    @Test
    void onlyItsOwnerCanReadIt() throws IOException {
        store(process(), key, Document.markdown("text"));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder())))
                .isEqualTo("rwx------");
        for (Path each : files()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
                    .isEqualTo("rw-------");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NO_STORE", "PRIVATE"})
    void aPageThatIsNotForKeepingStaysInMemoryAndTakesItsOlderCopyOffTheDisk(Restriction restriction)
            throws IOException {
        Failover here = process();
        CacheHints hints = new CacheHints(Optional.empty(), Set.of(restriction), Optional.empty(), true);
        CacheKey secret = key("https://pages.test/my-account");
        store(here, key, Document.markdown("public"));

        store(here, key, Document.markdown("mine").withHints(hints));
        store(here, secret, Document.markdown("mine").withHints(hints));

        assertThat(read(here, key)).isEqualTo("mine");
        assertThat(read(process(), key)).isEmpty();
        assertThat(open(builder().build()).list().join()).isEmpty();
        assertThat(bytesOnDisk()).doesNotContain("my-account");
        process().purge(key, KEEP).join();
        assertThat(read(here, key)).isEmpty();
    }

    @Test
    void itStaysWithinItsBoundAndKeepsTheNewest() throws IOException {
        DiskBackend disk = open(builder().maxBytes(1 << 20).build());
        for (int i = 0; i < 30; i++) {
            time.advance(Duration.ofSeconds(1));
            store(disk, key(key.url() + i), Document.markdown(noise(100_000)));
        }
        assertThat(read(disk, key(key.url() + 29))).isNotEmpty();
        assertThat(read(disk, key(key.url() + 0))).isEmpty();

        disk.close();

        assertThat(Files.size(file())).isBetween(800_000L, 1L << 20);
    }

    @Test
    void thePurgeTokensOfPagesLongGoneDoNotCrowdOutNewPages() {
        DiskBackend disk = open(builder().maxBytes(100_000).build());
        for (int i = 0; i < 500; i++) {
            store(disk, key(key.url() + i), Document.markdown("text"));
        }

        assertThat(read(disk, key(key.url() + 490))).isEqualTo("text");
        assertThat(disk.size().join()).isLessThanOrEqualTo(100_000);
    }

    @Test
    void fetchesThatStoreNoPageDoNotGrowTheFilePastItsBound() {
        DiskBackend disk = open(builder().maxBytes(50_000).build());
        for (int i = 0; i < 500; i++) {
            disk.createPurgeToken(key(key.url() + i), KEEP).join();
        }

        assertThat(disk.size().join()).isLessThanOrEqualTo(50_000);
    }

    @Test
    void purgingAHostReachesOtherProcessesAndTheirFetchesInFlightAndErasesItsPages() throws IOException {
        Failover other = process();
        CacheKey www = key("http://www.pages.test:8080/shop");
        CacheKey inFlight = key("https://pages.test/slow");
        CacheKey elsewhere = key("https://mypages.test/other");
        Stream.of(key, www, elsewhere).forEach(each -> store(other, each, Document.markdown("old")));
        String token = other.createPurgeToken(inFlight, KEEP).join();
        DiskBackend disk = open(builder().build());

        assertThat(disk.purgeHost("pages.test").join()).isEqualTo(2);

        assertThat(bytesOnDisk()).doesNotContain("/tides", "/shop").contains("/other");
        other.put(inFlight, new Entry(Document.markdown("old"), time.instant(), KEEP, token), KEEP)
                .join();
        assertThat(Stream.of(key, www, inFlight, elsewhere).map(each -> read(other, each)))
                .containsExactly("", "", "", "old");
        disk.purgeAll().join();
        assertThat(read(other, elsewhere)).isEmpty();
    }

    @Test
    void damageAnywhereInTheFileGivesTheRightTextOrAMissAndTheCacheGoesOn() throws IOException {
        List<CacheKey> keys =
                IntStream.range(0, 20).mapToObj(n -> key(key.url() + n)).toList();
        try (DiskBackend disk = builder().build()) {
            keys.forEach(each -> store(disk, each, Document.markdown(each.url() + noise(2000))));
        }
        byte[] sound = Files.readAllBytes(file());
        Random random = new Random(1);

        for (int page = 0; page < sound.length; page += 4096) {
            byte[] damaged = sound.clone();
            for (int i = 0; i < 40; i++) {
                damaged[page + random.nextInt(i < 20 ? 128 : 4096)] = (byte) random.nextInt();
            }
            Files.write(file(), damaged);
            try (DiskBackend disk = builder().build()) {
                keys.forEach(each -> assertThat(read(disk, each)).isIn("", each.url() + noise(2000)));
                store(disk, key, Document.markdown("new"));
                assertThat(disk.status().state()).isEqualTo(State.CONNECTED);
            }
        }
    }

    @Test
    void whenTheFileIsDeletedRunningProcessesMoveToTheNewOne() throws IOException {
        Failover here = process();
        store(here, key, Document.markdown("old"));
        for (Path each : files()) {
            Files.delete(each);
        }

        assertThat(read(here, key)).isEmpty();
        store(here, key, Document.markdown("new"));

        assertThat(read(process(), key)).isEqualTo("new");
    }

    @Test
    void aFolderThatCannotBeMadeLeavesMemoryAndAPurgeSaysSo() throws IOException {
        Files.writeString(folder(), "a file is in the way");
        Failover here = process();

        store(here, key, Document.markdown("text"));

        assertThat(read(here, key)).isEqualTo("text");
        assertThat(here.name()).isEqualTo("memory");
        assertThat(here.status().cause()).contains(folder().toString(), "not a folder");
        assertThatThrownBy(here.purge(key, KEEP)::join).hasCauseInstanceOf(BackendException.class);
    }

    @Test
    void aProcessThatKeepsTheFileLockedCostsOneWaitAndThenTheDiskIsUsedAgain() throws SQLException {
        Failover here = process();
        store(here, key, Document.markdown("old"));
        try (Connection stuck = JDBC.createConnection("jdbc:sqlite:" + file().toUri(), new Properties());
                Statement statement = stuck.createStatement()) {
            statement.execute("BEGIN IMMEDIATE");

            store(here, key, Document.markdown("in memory"));

            assertThat(here.status().state()).isEqualTo(State.AWAY);
            assertThat(read(here, key)).isEqualTo("in memory");
        }
        time.advance(Duration.ofSeconds(5));
        Eventually.holds("the replaced entry is removed", () -> read(here, key).isEmpty());

        store(here, key, Document.markdown("shared"));
        assertThat(read(process(), key)).isEqualTo("shared");
    }

    @Test
    void aHoldFromBeforeTheClockWasSetBackDoesNotLastForHours() {
        FakeTime ahead = new FakeTime();
        ahead.advance(Duration.ofHours(5));
        open(builder().clock(ahead).build())
                .hostGate()
                .hold("pages.test", Duration.ofSeconds(10))
                .join();

        assertThat(process()
                        .hostGate()
                        .tryTurn("pages.test", Duration.ofSeconds(1))
                        .join())
                .isEqualTo(new HostGate.Turn.Go());
    }

    private Path folder() {
        return home.resolve("my cache? 100%");
    }

    private Path file() {
        return folder().resolve(DatabaseFile.NAME);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.toList();
        }
    }

    /** Through {@code cat}, because closing the file in this process would drop SQLite's locks on it. */
    private String bytesOnDisk() throws IOException {
        List<String> cat = new ArrayList<>(List.of("cat"));
        files().forEach(each -> cat.add(each.toString()));
        return Product.run(new ProcessBuilder(cat), new byte[0]).stdout();
    }

    private DiskBackend.Builder builder() {
        return DiskBackend.builder(folder()).clock(time).timer(time);
    }

    private Failover process() {
        return open(
                builder().buildWithFailover(MemoryBackend.builder().clock(time).build()));
    }

    private <B extends Backend> B open(B backend) {
        opened.add(backend);
        return backend;
    }

    private void store(Backend backend, CacheKey under, Document document) {
        String token = backend.createPurgeToken(under, KEEP).join();
        backend.put(under, new Entry(document, time.instant(), KEEP, token), KEEP)
                .join();
    }

    private static String read(Backend backend, CacheKey under) {
        return backend.getLatest(under)
                .join()
                .map(entry -> entry.document().text().toString())
                .orElse("");
    }

    private static CacheKey key(String url) {
        return new CacheKey("test", url, "");
    }

    private static String noise(int bytes) {
        byte[] noise = new byte[bytes];
        new Random(1).nextBytes(noise);
        return Base64.getEncoder().encodeToString(noise);
    }
}
