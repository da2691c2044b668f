package io.fetchcache.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.app.clients.McpClient;
import io.fetchcache.app.clients.McpServerEntry;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints a client's configuration on standard output, and where to put it on standard error. */
@Command(name = "config", description = "Print the configuration that adds fetchcache to an MCP client.")
final class ConfigCommand implements Callable<Integer> {
    private final Shell shell;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Parameters(paramLabel = "CLIENT", description = "One of claude-code, claude-desktop, cursor and vscode.")
    String name = "";

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "Use the running server at URL, such as http://127.0.0.1:8080. Without it, the client starts fetchcache itself.")
    @Nullable
    String url;

    ConfigCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        String configuration;
        McpClient client;
        try {
            client = McpClient.named(name);
            boolean hasKey =
                    !shell.environment().getOrDefault("OMNIFEED_API_KEY", "").isBlank();
            configuration = client.configuration(
                    url == null ? McpServerEntry.thisInstallation() : McpServerEntry.remote(url, hasKey));
        } catch (IllegalArgumentException mistake) {
            throw new ParameterException(spec.commandLine(), mistake.getMessage(), mistake);
        }
        shell.err()
                .println(client.instruction()
                        + (configuration.contains(McpServerEntry.KEY_PLACEHOLDER)
                                ? " Replace " + McpServerEntry.KEY_PLACEHOLDER + " with the server's key."
                                : ""));
        shell.out().write((configuration + "\n").getBytes(UTF_8));
        return ExitCode.OK;
    }
}
