package io.fetchcache.testing.redis;

import io.fetchcache.testing.Eventually;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One real server on loopback that keeps nothing on disk. Closing it kills the process. */
public final class RedisServer implements AutoCloseable {
    /** The test's own user, so that a test may do as it likes with the default one. */
    private static final List<String> LOG_IN = List.of("AUTH", "tester", "tester");

    private static final String TESTER = "user tester on >tester ~* &* +@all";
    private static final long NOT_RUNNING = -1;

    private final int port = Machine.CHOSEN.freePort();
    private final String file;
    private final String[] arguments;
    private long pid = NOT_RUNNING;

    private RedisServer(String configuration, String... arguments) {
        this.arguments = arguments;
        this.file = Machine.CHOSEN.newFile(
                "server.conf",
                String.join("\n", "port " + port, Machine.CHOSEN.listenConfiguration(), TESTER, configuration, ""));
    }

    /** Starts a server with these lines of configuration, and returns when it answers. */
    public static RedisServer start(String... configuration) {
        RedisServer server = stopped(configuration);
        server.restart();
        return server;
    }

    /** A server that has a port, but does not run until {@link #restart}. */
    public static RedisServer stopped(String... configuration) {
        return new RedisServer(String.join(
                "\n",
                "save \"\"",
                "repl-diskless-sync-delay 0",
                // Gossip and failovers move on at each beat.
                "hz 50",
                String.join("\n", configuration)));
    }

    /** Starts a read-only replica of {@code master}, and returns when it has caught up. */
    public static RedisServer replicaOf(RedisServer master, String... configuration) {
        RedisServer replica = start("replicaof 127.0.0.1 " + master.port(), String.join("\n", configuration));
        replica.awaitLinkToMaster();
        return replica;
    }

    static RedisServer sentinel(String... configuration) {
        RedisServer sentinel = new RedisServer(String.join("\n", configuration), "--sentinel");
        sentinel.restart();
        return sentinel;
    }

    /** A line of configuration for a user whose password is its name followed by {@code -password}. */
    public static String user(String name, String grant) {
        return "user " + name + " on >" + name + "-password " + grant;
    }

    public int port() {
        return port;
    }

    /** {@code 127.0.0.1:port}. */
    public String address() {
        return "127.0.0.1:" + port;
    }

    public String url() {
        return "redis://" + address();
    }

    /** The URL for a {@link #user}. */
    public String urlFor(String user) {
        return "redis://" + user + ":" + user + "-password@" + address();
    }

    /** Runs a command with every right. Each character of an argument or of the reply stands for one byte. */
    public List<String> list(String... command) {
        try {
            return Resp.ask(port, List.of(LOG_IN, List.of(command)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Like {@link #list}, with the reply's parts on lines of their own. Nil is the empty string. */
    public String run(String... command) {
        return String.join("\n", list(command));
    }

    /** How many times the server has run a command, such as {@code get}. */
    public long calls(String command) {
        return number(run("INFO", "commandstats"), "cmdstat_" + command + ":calls=");
    }

    /** A number from {@code INFO}, such as {@code total_net_output_bytes}. */
    public long statistic(String name) {
        return number(run("INFO"), "\n" + name + ":");
    }

    /** Stops the process where it is. Its sockets stay open, and new connections are accepted but never answered. */
    public void freeze() {
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
    }

    /** Kills the process, if it runs. */
    public void stop() {
        if (pid != NOT_RUNNING) {
            signal("KILL");
            pid = NOT_RUNNING;
            Eventually.holds("Redis has stopped", () -> !answers());
        }
    }

    /** Starts the server afresh, empty and on the same port. */
    public void restart() {
        stop();
        pid = Machine.CHOSEN.launch(file, arguments);
        Eventually.holds("Redis answers", () -> answers() || failIfExited());
    }

    @Override
    public void close() {
        stop();
    }

    void awaitLinkToMaster() {
        Eventually.holds(
                "the replica has caught up", () -> run("INFO", "replication").contains("master_link_status:up"));
    }

    private boolean answers() {
        try {
            return run("PING").equals("PONG");
        } catch (UncheckedIOException | IllegalStateException notYet) {
            return false;
        }
    }

    private boolean failIfExited() {
        String log = Machine.CHOSEN.shell("kill -0 " + pid + " || cat \"$(dirname '" + file + "')/log\"");
        if (!log.isEmpty()) {
            pid = NOT_RUNNING;
            throw new AssertionError("Redis did not start:\n" + log);
        }
        return false;
    }

    private void signal(String name) {
        if (pid == NOT_RUNNING) {
            throw new IllegalStateException("the server is not running");
        }
        Machine.CHOSEN.shell("kill -" + name + " " + pid);
    }

    private static long number(String info, String label) {
        Matcher number = Pattern.compile(Pattern.quote(label) + "(\\d+)").matcher(info);
        return number.find() ? Long.parseLong(number.group(1)) : 0;
    }
}
