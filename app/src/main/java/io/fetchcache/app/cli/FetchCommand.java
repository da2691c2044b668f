package io.fetchcache.app.cli;

import io.fetchcache.app.fetch.ListFetch;
import io.fetchcache.app.fetch.Output;
import io.fetchcache.app.fetch.Terminal;
import io.fetchcache.app.fetch.UrlList;
import io.fetchcache.app.settings.CacheFolder;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Sites;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.wiring.Application;
import io.fetchcache.backend.disk.DiskBackend;
import io.fetchcache.domain.FetchException;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.FetchArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "fetch",
        description = "Print URLs as Markdown, or save them to a directory.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class FetchCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";
    private static final ArgumentReader ARGUMENTS = ArgumentReader.of(Sites.capabilities());

    private final Shell shell;

    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Parameters(paramLabel = "URL", description = "With none, or with -, a list is read from standard input.")
    List<String> given = new ArrayList<>();

    @Option(
            names = {"-o", "--output-dir"},
            paramLabel = "DIR",
            description = "Save each document to a file in DIR, and print the files' names.")
    @Nullable
    Path directory;

    @Option(names = "--json", description = "Write each document as one line of JSON, with its metadata.")
    boolean json;

    @Option(names = "--parallel", paramLabel = "N", description = "The most URLs to fetch at once. Default 16.")
    int parallel = 16;

    FetchCommand(Shell shell) {
        this.shell = shell;
    }

    /** Adds an option for each argument that the other transports take. */
    @Spec
    void declareArguments(CommandSpec command) {
        spec = command;
        ARGUMENTS.all().stream()
                .filter(argument -> !argument.equals(FetchArguments.URL))
                .forEach(argument -> command.addOption(optionFor(argument)));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = CacheFolder.withPlatformDefault(Startup.interactive(shell));
        CacheFolder.of(settings).ifPresent(folder -> DiskBackend.preload());
        if (parallel < 1) {
            throw new ParameterException(spec.commandLine(), "--parallel must be 1 or more.");
        }
        Map<String, Object> arguments = arguments();
        List<String> urls = urls();
        prepareDirectory();
        Application application = new Application(settings, Telemetry.unscraped(settings.environment()));
        Startup.atExit(application::close);
        Output output = new Output(
                shell.out(), directory, json, FetchArguments.readSelection(arguments), application.excerpts());
        boolean allFetched = new ListFetch(application.dispatcher("cli"), output, shell.err())
                .run(urls, ARGUMENTS.readOptions(arguments), parallel, perHost(settings));
        return allFetched ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Map<String, Object> arguments() {
        Map<String, Object> arguments = new HashMap<>();
        for (var argument : ARGUMENTS.all()) {
            OptionSpec option = spec.commandLine().getParseResult().matchedOption(flagOf(argument));
            if (option != null) {
                String text = String.valueOf(option.<Object>getValue());
                if (argument.type().read(text.strip()).isEmpty()) {
                    throw new ParameterException(
                            spec.commandLine(),
                            flagOf(argument) + " must be " + argument.type().expectation() + ", but is "
                                    + FetchException.quote(text) + ".");
                }
                arguments.put(argument.name(), text);
            }
        }
        return arguments;
    }

    private List<String> urls() throws IOException {
        List<String> urls = new ArrayList<>();
        for (String url : given.isEmpty() && !Terminal.isInput() ? List.of(STANDARD_INPUT) : given) {
            urls.addAll(url.equals(STANDARD_INPUT) ? UrlList.read(shell.in().readAllBytes()) : List.of(url));
        }
        if (urls.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Give a URL, or a list of them on standard input.");
        }
        return urls;
    }

    private void prepareDirectory() {
        if (directory == null) {
            return;
        }
        try {
            if (Files.isWritable(Files.isDirectory(directory) ? directory : Files.createDirectories(directory))) {
                return;
            }
        } catch (IOException reportedBelow) {
            // Java's message is only the path again.
        }
        throw new ParameterException(
                spec.commandLine(), "--output-dir " + directory + " is not a directory that can be written to.");
    }

    /** Few enough that the last of them to get its turn at the host has most of its deadline left. */
    private static int perHost(Settings settings) {
        long spacing =
                Math.max(1, settings.get(SettingDefinitions.PER_DOMAIN_DELAY).toMillis());
        long turns = settings.get(SettingDefinitions.PAGE_TIMEOUT).toMillis() / 4 / spacing;
        return (int) Math.max(1, Math.min(turns, settings.get(SettingDefinitions.PER_DOMAIN_CONCURRENCY)));
    }

    private static String flagOf(io.fetchcache.domain.Option<?> argument) {
        return "--" + argument.name().replace('_', '-');
    }

    private static OptionSpec optionFor(io.fetchcache.domain.Option<?> argument) {
        Class<?> type = argument.type().javaType();
        List<String> choices = argument.type().choices();
        return OptionSpec.builder(flagOf(argument))
                .description(argument.description()
                        + (choices.isEmpty() ? "" : " One of " + String.join(", ", choices) + "."))
                .type(type == Boolean.class ? boolean.class : String.class)
                .paramLabel(type == Integer.class ? "N" : "TEXT")
                .build();
    }
}
