package io.fetchcache.app.cli;

import io.fetchcache.app.settings.CacheFolder;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.wiring.Application;
import io.fetchcache.backend.disk.DiskBackend;
import io.fetchcache.backend.disk.StoredPage;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Urls;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fetchcache cache}: shows and purges what the disk cache keeps. */
@Command(
        name = "cache",
        description = "List what the disk cache keeps, give its size, or purge it.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class CacheCommand implements Callable<Integer> {
    private final Shell shell;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "list|size|purge",
            description = "What to do. The default is list.")
    String action = "list";

    @Parameters(index = "1..*", paramLabel = "URL", description = "The pages to purge. This also works with Redis.")
    List<String> urls = new ArrayList<>();

    @Option(names = "--host", paramLabel = "HOST", description = "Purge every page of HOST, with or without www.")
    @Nullable
    String host;

    @Option(names = "--all", description = "Purge every page.")
    boolean all;

    CacheCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        checkUsage();
        // What earlier runs stored is there whether or not storing is on now.
        Settings settings = CacheFolder.withPlatformDefault(Startup.interactive(shell))
                .with(SettingDefinitions.CACHE_ENABLED, "true");
        PrintWriter out = spec.commandLine().getOut();
        try {
            if (urls.isEmpty()) {
                useDisk(folder(settings), out);
            } else {
                purgeUrls(settings, out);
            }
            return ExitCode.OK;
        } catch (CompletionException e) {
            String outcome = action.equals("purge") ? "The purge failed. " : "";
            shell.err()
                    .println("fetchcache: " + outcome + FetchException.unwrap(e).getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private void checkUsage() {
        int targets = (urls.isEmpty() ? 0 : 1) + (host == null ? 0 : 1) + (all ? 1 : 0);
        if (!List.of("list", "size", "purge").contains(action)) {
            throw usage("The action must be list, size or purge, but is " + FetchException.quote(action) + ".");
        }
        if (action.equals("purge") && targets != 1) {
            throw usage("Say what to purge: URLs, --host HOST or --all.");
        }
        if (!action.equals("purge") && targets > 0) {
            throw usage("Only 'cache purge' takes URLs, --host or --all.");
        }
    }

    private Path folder(Settings settings) {
        return CacheFolder.of(settings)
                .orElseThrow(() -> usage(
                        settings.given(SettingDefinitions.REDIS_URL).isPresent()
                                ? "The cache is in Redis, which can only be purged by URL. For the disk cache, unset "
                                        + SettingDefinitions.REDIS_URL + "."
                                : "There is no disk cache. Set " + SettingDefinitions.CACHE_DIR + " to its folder."));
    }

    private void useDisk(Path folder, PrintWriter out) {
        try (DiskBackend disk = DiskBackend.builder(folder).build()) {
            if (action.equals("purge")) {
                out.println("Purged " + pages((host == null ? disk.purgeAll() : disk.purgeHost(hostIn(host))).join())
                        + ".");
                return;
            }
            List<StoredPage> pages = disk.list().join();
            String total = pages(pages.size()) + ", " + bytes(disk.size().join()) + ", in " + folder;
            if (action.equals("size")) {
                out.println(total);
                return;
            }
            pages.forEach(page -> out.printf(
                    "%s  %9s  %s%n", page.storedAt().truncatedTo(ChronoUnit.SECONDS), bytes(page.bytes()), page.url()));
            // Apart from the list, so that another program can read that line by line.
            shell.err().println(total);
        }
    }

    /** Goes through the cache itself, which knows each URL's other spellings. */
    private void purgeUrls(Settings settings, PrintWriter out) {
        if (settings.given(SettingDefinitions.REDIS_URL).isEmpty()) {
            folder(settings);
        }
        try (Application application = new Application(settings, Telemetry.unscraped(settings.environment()))) {
            for (String url : urls) {
                application.cache().purge(url).join();
                out.println("Purged " + Urls.withoutCredentials(url));
            }
        }
    }

    /** Takes a host as people give it: in any case or script, with a port, or as a whole URL. */
    private String hostIn(String text) {
        HttpUrl url = HttpUrl.parse(text.contains("://") ? text.strip() : "http://" + text.strip());
        if (url == null) {
            throw usage("--host must be a host such as example.com, but is " + FetchException.quote(text) + ".");
        }
        return url.host().contains(":") ? "[" + url.host() + "]" : url.host();
    }

    private ParameterException usage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private static String pages(int count) {
        return count == 1 ? "1 page" : count + " pages";
    }

    private static String bytes(long count) {
        return count < 1 << 20
                ? String.format(Locale.ROOT, "%.1f KiB", count / 1024.0)
                : String.format(Locale.ROOT, "%.1f MiB", count / (1024.0 * 1024));
    }
}
