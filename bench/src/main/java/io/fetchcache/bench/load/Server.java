package io.fetchcache.bench.load;

import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A replica under a 256 MB heap, and what can be seen of it from outside. It reads Linux's /proc. */
record Server(Replica replica) implements AutoCloseable {
    /** The collector and compiler of a real server. An OutOfMemoryError ends it, even one that it would have caught. */
    static final Product PRODUCT = Product.onLoopback()
            .withJavaOptions(
                    "-Xmx256m",
                    "-XX:+ExitOnOutOfMemoryError",
                    "-XX:TieredStopAtLevel=4",
                    "-XX:-UseSerialGC",
                    "-XX:+UseG1GC");

    private static final Pattern TOTAL_BYTES = Pattern.compile("Total +\\d+ +(\\d+)");

    int threads() {
        return entries("task").size();
    }

    int sockets() {
        return (int) entries("fd").stream().filter(Server::isSocket).count();
    }

    /** Megabytes of live objects, after a full collection. */
    double heap() {
        String jcmd = Product.JAVA.resolveSibling("jcmd").toString();
        String pid = Long.toString(replica.process().pid());
        Matcher total =
                TOTAL_BYTES.matcher(Product.run(new ProcessBuilder(jcmd, pid, "GC.class_histogram"), new byte[0])
                        .stdout());
        if (!total.find()) {
            throw new AssertionError("the server gave no heap histogram");
        }
        return Long.parseLong(total.group(1)) / 1e6;
    }

    /** Megabytes of documents in its cache. */
    double cached() {
        return replica.metric("omnifeed_cache_bytes") / 1e6;
    }

    int callersWaiting() {
        return (int) replica.metric("omnifeed_http_in_flight", "server=loader")
                + (int) replica.metric("omnifeed_http_in_flight", "server=mcp");
    }

    List<String> errorsLogged() {
        return replica.log()
                .lines()
                .filter(line -> line.contains("\"level\":\"ERROR\"") || line.contains("OutOfMemoryError"))
                .limit(3)
                .toList();
    }

    void requireHealthy(Findings findings) {
        List<String> errors = errorsLogged();
        findings.require(
                replica.process().isAlive() && errors.isEmpty(),
                "still running, with no error logged%s",
                errors.isEmpty() ? "" : ": " + errors);
    }

    private List<File> entries(String folder) {
        File[] files = new File("/proc/" + replica.process().pid(), folder).listFiles();
        return List.of(Objects.requireNonNull(files, "the server has exited"));
    }

    private static boolean isSocket(File descriptor) {
        try {
            Path target = Files.readSymbolicLink(descriptor.toPath());
            return target.toString().startsWith("socket:");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    @Override
    public void close() {
        replica.close();
    }
}
