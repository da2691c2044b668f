package io.fetchcache.app.cli;

import io.fetchcache.app.server.Binding;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Panics;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.wiring.Application;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve MCP, the Open WebUI loader and the REST API over HTTP.")
final class ServeCommand implements Callable<Integer> {
    private final Shell shell;

    @Option(names = "--mcp-stdio", description = "Run the mcp command instead, and open no port.")
    boolean mcpStdio;

    ServeCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Startup.service(shell);
        if (mcpStdio || settings.get(SettingDefinitions.MCP_STDIO)) {
            return McpCommand.serve(shell, settings);
        }
        List<Binding> bindings = Binding.allOf(settings);
        Telemetry telemetry = Telemetry.scraped(settings.environment());
        Thread.setDefaultUncaughtExceptionHandler(new Panics(telemetry.meter()));
        Application application = new Application(settings, telemetry);
        CountDownLatch stopped = new CountDownLatch(1);
        Startup.atExit(() -> {
            application.close();
            stopped.countDown();
        });
        application.server().start(bindings);
        WarmUpCommand.loadProtocols();
        telemetry.watchJvm();
        stopped.await();
        return ExitCode.OK;
    }
}
