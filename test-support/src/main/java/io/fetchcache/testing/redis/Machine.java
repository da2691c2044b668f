package io.fetchcache.testing.redis;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Where servers run. There, as here, each is reached at 127.0.0.1 and its port, so they can name each other to us. */
interface Machine {
    String PROGRAM = System.getProperty("fetchcache.redis", "redis-server");

    Machine CHOSEN =
            Boolean.getBoolean("fetchcache.containers") || !isInstalled() ? new ContainerMachine() : new LocalMachine();

    /** A port that no server uses. */
    int freePort();

    /** The configuration that makes a server reachable from this process, and from no other host. */
    String listenConfiguration();

    /** Writes a file in a new folder, and returns its path. */
    String newFile(String name, String content);

    /** Starts a server in its configuration file's folder, where it logs to {@code log}. Returns its process id. */
    long launch(String configurationFile, String... arguments);

    /** Runs a shell command to its end, and returns what it printed. */
    String shell(String command);

    private static boolean isInstalled() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder).resolve(PROGRAM)));
    }
}
