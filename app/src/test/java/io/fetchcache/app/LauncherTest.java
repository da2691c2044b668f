package io.fetchcache.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher's building, with scripts in place of Maven and Java. Each would show it if it were given stdin. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path jar;

    @BeforeEach
    void makeACheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        jar = checkout.resolve("app/target/fetchcache.jar");
        script(checkout.resolve("fetchcache"), Files.readString(Path.of("../fetchcache")));
        Files.createDirectories(checkout.resolve("app/src/main"));
        Files.createFile(checkout.resolve("pom.xml"));
        script(folder.resolve("bin/java"), "#!/bin/sh\ncat");
        maven("");
    }

    @Test
    void buildsOnlyWhenTheSourcesAreNewerAndLeavesTheStreamsToTheCommand() throws IOException {
        Product.Result first = launch();
        launch();
        assertThat(checkout.resolve("builds")).hasContent("built");

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        launch();

        assertThat(first.stdout()).isEqualTo("protocol");
        assertThat(first.stderr()).contains("build output");
        assertThat(checkout.resolve("builds")).hasContent("built\nbuilt");
    }

    @Test
    void twoThatStartTogetherBuildOnce() throws IOException {
        // The build lasts until the other launcher is waiting for it, or has wrongly begun its own.
        script(folder.resolve("bin/sleep"), "#!/bin/sh\n: >\"" + checkout + "/waiting\"");
        maven("until [ -f waiting ] || [ \"$(wc -l <builds)\" -gt 1 ]; do :; done");

        CompletableFuture<Product.Result> other = CompletableFuture.supplyAsync(this::launch);

        assertThat(List.of(launch(), other.join()))
                .allMatch(result -> result.stdout().equals("protocol"));
        assertThat(checkout.resolve("builds")).hasContent("built");
    }

    @Test
    void takesOverFromABuildThatWasKilled() throws IOException {
        Process ended = new ProcessBuilder("true").start().onExit().join();
        Files.writeString(Files.createDirectories(jar.getParent()).resolve("build.lock"), ended.pid() + "\n");

        assertThat(launch().stdout()).isEqualTo("protocol");
    }

    @Test
    void aFailedBuildRunsNothingAndLeavesNoLock() throws IOException {
        maven("exit 1");

        Product.Result result = launch();

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stdout()).isEmpty();
        assertThat(jar.getParent()).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"1.8.0_402, 1", "11.0.22, 1", "16, 1", "17.0.9, 0", "25, 0"})
    void anOldJavaIsNamed(String version, int exitCode) throws IOException {
        Files.writeString(folder.resolve("release"), "IMPLEMENTOR=\"A B\"\nJAVA_VERSION=\"" + version + "\"\n");

        Product.Result result = launch();

        assertThat(result.exitCode()).isEqualTo(exitCode);
        assertThat(result.stderr().contains("is Java " + version + ".")).isEqualTo(exitCode == 1);
    }

    private void maven(String step) throws IOException {
        script(
                folder.resolve("bin/mvn"),
                "#!/bin/sh\necho built >>builds; cat; echo build output\n" + step + "\n: >app/target/fetchcache.new");
    }

    private Product.Result launch() {
        ProcessBuilder launcher = new ProcessBuilder(checkout + "/fetchcache", "serve");
        launcher.environment().remove("JAVA_HOME");
        launcher.environment().merge("PATH", folder + "/bin:", (rest, ours) -> ours + rest);
        return Product.run(launcher, "protocol".getBytes(UTF_8));
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
