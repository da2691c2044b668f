package io.fetchcache.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Starts the packaged jar in a process of its own, with the settings that a test chooses and no others. Immutable. */
public final class Product {
    /** The root of the checkout. */
    public static final Path ROOT =
            Path.of(System.getProperty("fetchcache.root", ".")).toAbsolutePath().normalize();

    public static final Path JAR = ROOT.resolve("app/target/fetchcache.jar");
    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    /** Under a build folder, so that {@code mvn clean} removes what is left there. */
    private static final Path CACHE_HOMES = ROOT.resolve("app/target/test-caches");

    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Map<String, String> environment;
    private final List<String> javaOptions;

    /** How a command ended. */
    public record Result(int exitCode, String stdout, String stderr) {}

    private Product(Map<String, String> environment, List<String> javaOptions) {
        this.environment = environment;
        this.javaOptions = javaOptions;
    }

    /** The product with nothing set, which refuses loopback origins. */
    public static Product withDefaults() {
        return new Product(Map.of(), QUICK_START);
    }

    /** The product set to fetch from loopback origins, without spacing its requests. */
    public static Product onLoopback() {
        return withDefaults().with("OMNIFEED_ALLOW_CIDRS", "127.0.0.0/8").with("OMNIFEED_PER_DOMAIN_DELAY", "0");
    }

    /** A copy with one environment variable set. */
    public Product with(String variable, String value) {
        Map<String, String> copy = new HashMap<>(environment);
        copy.put(variable, value);
        return new Product(copy, javaOptions);
    }

    /** A copy that passes more options to the JVM. A later option overrides an earlier one. */
    public Product withJavaOptions(String... options) {
        List<String> copy = new ArrayList<>(javaOptions);
        copy.addAll(List.of(options));
        return new Product(environment, copy);
    }

    /** The jar with {@code arguments}, not yet started. */
    public ProcessBuilder command(String... arguments) {
        List<String> command = new ArrayList<>(List.of(JAVA.toString()));
        command.addAll(javaOptions);
        command.addAll(List.of("-jar", JAR.toString()));
        command.addAll(List.of(arguments));
        return configure(new ProcessBuilder(command));
    }

    /** {@code ./fetchcache} with {@code arguments}, not yet started. It has the launcher's JVM options, not ours. */
    public ProcessBuilder launcher(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(ROOT.resolve("fetchcache").toString()));
        command.addAll(List.of(arguments));
        return configure(new ProcessBuilder(command));
    }

    /** Gives any process these settings in place of the machine's own. */
    public ProcessBuilder configure(ProcessBuilder process) {
        process.environment().keySet().removeIf(Product::isSetting);
        // The disk cache goes here by default. Each process gets an empty one, and none touches the user's own.
        process.environment()
                .put(
                        "XDG_CACHE_HOME",
                        CACHE_HOMES.resolve(UUID.randomUUID().toString()).toString());
        process.environment().putAll(environment);
        return process;
    }

    /** Runs a command to its end, with nothing on its standard input. */
    public Result run(String... arguments) {
        return run(command(arguments), new byte[0]);
    }

    /** Runs any process to its end, with {@code input} on its standard input. */
    public static Result run(ProcessBuilder command, byte[] input) {
        try {
            Path stdout = scratchFile();
            Path stderr = scratchFile();
            Process process = command.redirectInput(
                            Files.write(scratchFile(), input).toFile())
                    .redirectOutput(stdout.toFile())
                    .redirectError(stderr.toFile())
                    .start();
            return new Result(awaitExit(process), read(stdout), read(stderr));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts {@code serve} on a free loopback port, and returns when it is ready. */
    public Replica serve() {
        return serve(1).get(0);
    }

    /** Starts several servers side by side, and returns when all are ready. */
    public List<Replica> serve(int count) {
        List<Replica> replicas = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            replicas.add(launch(Ports.free()));
        }
        replicas.forEach(Replica::awaitReady);
        return replicas;
    }

    /** Starts {@code serve} on {@code port} without waiting for it. */
    public Replica launch(int port) {
        return launch(port, command("serve"));
    }

    /** Like {@link #serve()}, but through the {@link #launcher}, as a benchmark must. */
    public Replica serveByLauncher() {
        Replica replica = launch(Ports.free(), launcher("serve"));
        replica.awaitReady();
        return replica;
    }

    private Replica launch(int port, ProcessBuilder serve) {
        return new Replica(
                with("OMNIFEED_LISTEN_ADDR", "127.0.0.1:" + port).configure(serve),
                port,
                environment.get("OMNIFEED_API_KEY"));
    }

    static int awaitExit(Process process) {
        try {
            return process.onExit()
                    .orTimeout(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .exitValue();
        } finally {
            process.destroyForcibly();
        }
    }

    static Path scratchFile() throws IOException {
        Path file = Files.createTempFile("fetchcache-", ".txt");
        file.toFile().deleteOnExit();
        return file;
    }

    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isSetting(String variable) {
        return variable.startsWith("OMNIFEED_")
                || variable.startsWith("OTEL_")
                || variable.toUpperCase(Locale.ROOT).endsWith("_PROXY");
    }
}
