package io.fetchcache.app.cli;

import io.fetchcache.app.settings.CacheFolder;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.wiring.Application;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "mcp", description = "Serve one MCP client on standard input and output.")
final class McpCommand implements Callable<Integer> {
    private final Shell shell;

    McpCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        return serve(shell, Startup.service(shell));
    }

    static int serve(Shell shell, Settings settings) throws IOException {
        Application application =
                new Application(CacheFolder.withPlatformDefault(settings), Telemetry.unscraped(settings.environment()));
        Startup.atExit(application::close);
        try {
            application.stdioServer().serve(shell.in(), shell.out());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return ExitCode.OK;
    }
}
