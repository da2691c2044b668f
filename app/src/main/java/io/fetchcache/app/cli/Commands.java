package io.fetchcache.app.cli;

import io.fetchcache.app.settings.ConfigException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.ExitCode;

/** The command line. A user's mistake ends in a message and an exit code, and only a bug in a stack trace. */
public final class Commands {
    private Commands() {}

    /** Runs the command that {@code arguments} name, and returns its exit code. */
    public static int run(Shell shell, String... arguments) {
        if (!List.of(arguments).equals(List.of("mcp"))) {
            return FetchcacheCommand.run(shell, arguments);
        }
        // There is nothing to parse, and loading the parser would be a third of the wait for an MCP handshake.
        try {
            return new McpCommand(shell).call();
        } catch (IOException | ConfigException e) {
            return report(e, shell.err());
        }
    }

    static int report(Exception failure, PrintWriter err) {
        if (failure instanceof ConfigException config) {
            config.problems().forEach(problem -> err.println("config error: " + problem));
            return ExitCode.USAGE;
        }
        if (!(failure instanceof IOException)) {
            failure.printStackTrace(err);
        } else if (!"Broken pipe".equals(failure.getMessage())) {
            // A broken pipe only means that a reader such as head has what it wanted.
            err.println("fetchcache: " + failure.getMessage());
        }
        return ExitCode.SOFTWARE;
    }
}
