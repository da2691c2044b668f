package io.fetchcache.testing.redis;

import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Runs servers as children of this process, and leaves neither them nor their files behind. */
final class LocalMachine implements Machine {
    private final Queue<Process> servers = new ConcurrentLinkedQueue<>();
    private final Path scratch;

    LocalMachine() {
        try {
            scratch = Files.createTempDirectory("fetchcache-redis-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp));
    }

    @Override
    public int freePort() {
        return Ports.free();
    }

    @Override
    public String listenConfiguration() {
        return "bind 127.0.0.1";
    }

    @Override
    public String newFile(String name, String content) {
        try {
            return Files.writeString(Files.createTempDirectory(scratch, "").resolve(name), content)
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long launch(String configurationFile, String... arguments) {
        List<String> command = new ArrayList<>(List.of(PROGRAM, configurationFile));
        command.addAll(List.of(arguments));
        File folder = new File(configurationFile).getParentFile();
        try {
            Process server = new ProcessBuilder(command)
                    .directory(folder)
                    .redirectErrorStream(true)
                    .redirectOutput(new File(folder, "log"))
                    .start();
            servers.add(server);
            return server.pid();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String shell(String command) {
        return Product.run(new ProcessBuilder("sh", "-c", command), new byte[0]).stdout();
    }

    private void cleanUp() {
        servers.forEach(server -> server.destroyForcibly().onExit().join());
        try (Stream<Path> files = Files.walk(scratch)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
