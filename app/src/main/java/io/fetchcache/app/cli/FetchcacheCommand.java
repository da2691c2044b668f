package io.fetchcache.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Version;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command, which parses the arguments and picks the subcommand. */
@Command(
        name = "fetchcache",
        description = "Turns URLs into Markdown for language-model agents, with as few upstream requests as possible.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Settings are OMNIFEED_* environment variables: see docs/settings.md."})
final class FetchcacheCommand implements Callable<Integer> {
    private final Shell shell;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Option(names = "--mcp-stdio", description = "The same as the mcp command.")
    boolean mcpStdio;

    private FetchcacheCommand(Shell shell) {
        this.shell = shell;
    }

    static int run(Shell shell, String... arguments) {
        CommandLine commands = new CommandLine(new FetchcacheCommand(shell))
                .addSubcommand(new ServeCommand(shell))
                .addSubcommand(new McpCommand(shell))
                .addSubcommand(new FetchCommand(shell))
                .addSubcommand(new CacheCommand(shell))
                .addSubcommand(new ConfigCommand(shell))
                .addSubcommand(new DoctorCommand(shell))
                .addSubcommand(new WarmUpCommand())
                .setOut(new PrintWriter(shell.out(), true, UTF_8))
                .setErr(shell.err())
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((mistake, given) -> reportUsage(mistake, shell.err()))
                .setExecutionExceptionHandler((failure, command, parsed) -> Commands.report(failure, shell.err()));
        commands.getCommandSpec().version("fetchcache " + Version.NUMBER);
        return commands.execute(arguments);
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = Startup.service(shell);
        if (mcpStdio || settings.get(SettingDefinitions.MCP_STDIO)) {
            return McpCommand.serve(shell, settings);
        }
        spec.commandLine().usage(shell.err());
        return ExitCode.USAGE;
    }

    private static int reportUsage(ParameterException mistake, PrintWriter err) {
        err.println("fetchcache: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, err);
        err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }
}
