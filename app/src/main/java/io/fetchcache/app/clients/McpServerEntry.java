package io.fetchcache.app.clients;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How a client reaches fetchcache: by starting it, or by calling a server that is running. */
public sealed interface McpServerEntry {
    /** Stands for the API key, which is never printed. */
    String KEY_PLACEHOLDER = "YOUR_API_KEY";

    /** A command that speaks MCP on standard input and output. */
    record Local(String command, List<String> args, Map<String, String> env) implements McpServerEntry {}

    /** An MCP endpoint on HTTP. */
    record Remote(String url, Map<String, String> headers) implements McpServerEntry {}

    /** The command that starts this very installation. Its paths are absolute, since a desktop client has no shell's PATH. */
    static McpServerEntry thisInstallation() {
        return of(
                Path.of(System.getProperty("java.class.path")).toAbsolutePath().normalize(),
                Path.of(System.getProperty("java.home")),
                System.getProperty("os.name").startsWith("Windows"));
    }

    /** The launcher that belongs to {@code jar}, or Java itself for a jar that has been copied away from it. */
    static McpServerEntry of(Path jar, Path javaHome, boolean windows) {
        // Clients start a command without a shell, and Windows cannot run a .cmd file that way.
        if (!windows) {
            // The archive has the jar in lib, and a checkout in app/target.
            for (String folder : List.of("lib", "app/target")) {
                if (jar.endsWith(folder + "/fetchcache.jar")) {
                    Path launcher = jar.resolve("../".repeat(Path.of(folder).getNameCount() + 1) + "fetchcache")
                            .normalize();
                    if (Files.isRegularFile(launcher)) {
                        return new Local(launcher.toString(), List.of("mcp"), Map.of("JAVA_HOME", javaHome.toString()));
                    }
                }
            }
        }
        return new Local(javaHome.resolve("bin/java").toString(), List.of("-jar", jar.toString(), "mcp"), Map.of());
    }

    /** The server at {@code address}, which may be given with or without its scheme and {@code /mcp}. */
    static McpServerEntry remote(String address, boolean hasKey) {
        String base = address.strip().replaceFirst("((?<!/)/mcp)?/*$", "");
        String url = (base.contains("://") ? base : "http://" + base) + "/mcp";
        if (!url.matches("(?i)https?://[^\\s/?#]+[^\\s?#]*/mcp")) {
            throw new IllegalArgumentException("--url must be a server's address, such as http://127.0.0.1:8080.");
        }
        // A server on another machine has a key, whether or not this shell knows it.
        boolean needsKey = hasKey || !url.matches("(?i)https?://(localhost|127\\.0\\.0\\.1|\\[::1])[:/].*");
        return new Remote(url, needsKey ? Map.of("Authorization", "Bearer " + KEY_PLACEHOLDER) : Map.of());
    }
}
