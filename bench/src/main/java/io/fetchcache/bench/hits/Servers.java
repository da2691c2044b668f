package io.fetchcache.bench.hits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;

/** Starts each contender on loopback when it is first needed, and stops them all when this process ends. */
final class Servers {
    record Server(int port, ProcessHandle process) {
        /** The CPU time that the server and its workers have used so far. */
        Duration cpuTime() {
            return Stream.concat(Stream.of(process), process.descendants())
                    .map(each -> each.info().totalCpuDuration().orElse(Duration.ZERO))
                    .reduce(Duration.ZERO, Duration::plus);
        }
    }

    private final Origin origin;
    private final Path scratch;
    private final Map<Contender, Server> running = new EnumMap<>(Contender.class);
    private final Deque<Runnable> stops = new ConcurrentLinkedDeque<>();

    Servers(Origin origin) throws IOException {
        this.origin = origin;
        scratch = Files.createTempDirectory("fetchcache-hits");
        stops.push(this::deleteScratch);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stops.forEach(Runnable::run)));
        Replica memory = Product.onLoopback().serveByLauncher();
        running.put(Contender.MEMORY, serverOf(memory));
        // The web caches fill themselves from here, so they hold the bytes of the product's own hit.
        origin.serve("/v1/fetch", exchange -> {
            String target = exchange.getRequestURI().toString();
            memory.get(target);
            Answer.json(memory.get(target).body()).handle(exchange);
        });
    }

    Server get(Contender contender) throws IOException {
        Server server = running.get(contender);
        if (server == null) {
            server = start(contender);
            running.put(contender, server);
        }
        return server;
    }

    Path scratchFile(String content) throws IOException {
        return Files.writeString(Files.createTempFile(scratch, "", ""), content);
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Servers.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private Server start(Contender contender) throws IOException {
        int port = Ports.free();
        return switch (contender) {
            case MEMORY -> throw new IllegalStateException("It runs from the start");
            case REDIS ->
                serverOf(
                        Product.onLoopback().with("OMNIFEED_REDIS_URL", redis()).serveByLauncher());
            case NGINX -> run(port, "nginx", "-p", scratch.toString(), "-e", "stderr", "-c", nginxSettings(port));
            case VARNISH ->
                run(
                        port,
                        "varnishd",
                        "-F",
                        "-jnone",
                        "-Tnone",
                        "-smalloc,256m",
                        "-t3600",
                        "-n" + scratch.resolve("varnish"),
                        "-a127.0.0.1:" + port,
                        "-b127.0.0.1:" + origin.port());
            case BASELINE ->
                run(
                        port,
                        Product.JAVA.toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        OmnifeedBaseline.class.getName(),
                        Integer.toString(port),
                        redis());
        };
    }

    private String nginxSettings(int port) throws IOException {
        return scratchFile(resource("nginx.conf")
                        .replace("@USER@", System.getProperty("user.name"))
                        .replace("@PORT@", Integer.toString(port))
                        .replace("@BACKEND@", Integer.toString(origin.port())))
                .toString();
    }

    private String redis() {
        RedisServer redis = RedisServer.start();
        stops.push(redis::close);
        return redis.url();
    }

    private static Server serverOf(Replica replica) {
        return new Server(replica.port(), replica.process().toHandle());
    }

    private Server run(int port, String... command) throws IOException {
        Path log = scratchFile("");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        stops.push(() -> {
            process.destroy();
            process.onExit().join();
        });
        Eventually.holds(command[0] + " listens", () -> !process.isAlive() || isListening(port));
        if (!process.isAlive()) {
            throw new IOException(command[0] + " did not start:\n" + Files.readString(log));
        }
        return new Server(port, process.toHandle());
    }

    private static boolean isListening(int port) {
        try {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    private void deleteScratch() {
        try (Stream<Path> files = Files.walk(scratch)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
