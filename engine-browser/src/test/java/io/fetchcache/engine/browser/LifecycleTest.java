package io.fetchcache.engine.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
    private final FakeTime time = new FakeTime();
    private final Origin origin = Origin.start();
    private final UpstreamClient client =
            Browsers.client(new CopyOnWriteArrayList<>()).build();
    private final Set<ProcessHandle> before =
            Set.copyOf(ProcessHandle.current().descendants().toList());

    @AfterEach
    void stop() {
        client.close();
        origin.close();
    }

    @Test
    void theBrowserStartsOnFirstUseAndStopsWhenIdle() {
        try (LocalBrowser browser = Browsers.browser(client).timer(time).build()) {
            assertThat(processes()).isEmpty();

            assertThat(browser.check().join()).containsPattern("/\\d+");
            assertThat(processes()).isNotEmpty();

            Eventually.holds("the browser stops", () -> {
                time.advance(Duration.ofMinutes(1));
                return processes().isEmpty();
            });
        }
    }

    @Test
    void aPageThatWasLoadingWhenTheBrowserDiedIsRenderedInANewOne() throws InterruptedException {
        try (LocalBrowser browser = Browsers.browser(client).build()) {
            Origin.Stall stall = origin.stall("/page", Answer.html("Tides"));
            CompletableFuture<String> page = Browsers.html(browser, origin.url("/page"));
            stall.awaitArrival();

            // The direct child is the shell, which is left to remove the profile.
            processes().stream()
                    .filter(process -> !process.parent().equals(Optional.of(ProcessHandle.current())))
                    .forEach(ProcessHandle::destroyForcibly);
            stall.release();

            assertThat(page.join()).contains("Tides");
        }
    }

    @Test
    void theBrowsersTemporaryFilesAreRemovedWithItsProfile(@TempDir Path folder) throws IOException {
        Path record = folder.resolve("record");
        Path program = Files.writeString(
                folder.resolve("browser"), "#!/bin/sh\ncd \"$(mktemp -d)\" && pwd > '" + record + "'\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();

        try (LocalBrowser browser = LocalBrowser.builder(client, program).build()) {
            assertThatThrownBy(browser.check()::join).hasMessageContaining("did not start");
        }

        Path temporary = Path.of(Files.readString(record).strip());
        Eventually.holds("they are removed", () -> !Files.exists(temporary));
    }

    @Test
    void aBrowserThatRefusesItsSandboxIsNotRunWithoutIt(@TempDir Path folder) throws IOException {
        Path program = Files.writeString(folder.resolve("a browser"), """
                #!/bin/sh
                case "$*" in *--no-sandbox*) exit ;; esac
                echo 'Running as root without --no-sandbox is not supported.' >&2
                """);
        assertThat(program.toFile().setExecutable(true)).isTrue();

        try (LocalBrowser browser = LocalBrowser.builder(client, program).build()) {
            assertThatThrownBy(browser.check()::join).hasMessageContaining("does not work for root");
        }
        assertThat(BrowserFinder.named("a browser", folder.toString())).hasValue(program);
    }

    private List<ProcessHandle> processes() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> !before.contains(process))
                .toList();
    }
}
