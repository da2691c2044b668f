package io.fetchcache.app.doctor;

import io.fetchcache.app.doctor.Finding.Verdict;
import io.fetchcache.app.server.Binding;
import io.fetchcache.app.settings.BrowserChoice;
import io.fetchcache.app.settings.CacheFolder;
import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.MemoryPlan;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.app.sites.Sites;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.wiring.Probes;
import io.fetchcache.app.wiring.SettingNames;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.domain.FetchException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Checks what a server with these settings would depend on. It contacts only services that the settings name. */
public final class Doctor {
    private Doctor() {}

    /**
     * Runs every check.
     *
     * @throws ConfigException if a server would refuse to start
     */
    public static List<Finding> examine(Settings settings) {
        List<Finding> findings = new ArrayList<>(settings(settings));
        findings.add(cache(settings));
        CacheFolder.of(CacheFolder.withPlatformDefault(settings))
                .map(Doctor::disk)
                .ifPresent(findings::add);
        try (Probes probes = new Probes(settings)) {
            findings.add(probes.redis()
                    .map(Doctor::redis)
                    .orElse(new Finding(Verdict.OFF, "redis", "Each replica caches in its own memory.")));
            findings.add(browser(new BrowserChoice(settings), probes));
            findings.add(probes.crawl4ai()
                    .map(check -> service(
                            "crawl4ai",
                            check,
                            "It reports itself healthy.",
                            "Start crawl4ai, or correct or unset " + SettingDefinitions.CRAWL4AI_URL + "."))
                    .orElse(new Finding(Verdict.OFF, "crawl4ai", "No server is set.")));
            for (Site site : Sites.BUILT_IN) {
                probes.site(site).ifPresent(check -> findings.add(site(site.name(), check)));
            }
        }
        return findings;
    }

    private static List<Finding> settings(Settings settings) {
        List<Binding> bindings = Binding.allOf(settings);
        List<String> addresses =
                bindings.stream().map(binding -> binding.address().toString()).toList();
        String access = settings.given(SettingDefinitions.API_KEY).isPresent() ? ", with a key." : ", with no key.";
        List<Finding> findings = new ArrayList<>();
        findings.add(
                new Finding(Verdict.OK, "settings", "serve listens on " + String.join(" and ", addresses) + access));
        try (Telemetry telemetry = Telemetry.unscraped(settings.environment())) {
            Stream.concat(settings.warnings().stream(), telemetry.warnings().stream())
                    .forEach(warning -> findings.add(new Finding(Verdict.WARN, "settings", warning)));
        }
        bindings.forEach(binding -> PortCheck.trouble(binding).ifPresent(findings::add));
        return findings;
    }

    private static Finding cache(Settings settings) {
        long budget = MemoryPlan.of(settings).cacheBytes();
        long heap = Runtime.getRuntime().maxMemory();
        if (!settings.get(SettingDefinitions.CACHE_ENABLED)) {
            return new Finding(
                    Verdict.OFF, "cache", "Nothing is stored, as " + SettingDefinitions.CACHE_ENABLED + " says.");
        }
        if (budget <= 0 && settings.given(SettingDefinitions.REDIS_URL).isEmpty()) {
            return new Finding(
                    Verdict.WARN, "cache", "Nothing is stored.", "Raise " + SettingDefinitions.CACHE_MAX_BYTES + ".");
        }
        if (settings.get(SettingDefinitions.CACHE_TTL_PAGES).isZero()) {
            return new Finding(
                    Verdict.WARN, "cache", "No page is stored.", "Raise " + SettingDefinitions.CACHE_TTL_PAGES + ".");
        }
        String sizes = "It takes up to " + (Math.max(0, budget) >> 20) + " MiB of a heap of " + (heap >> 20) + " MiB.";
        return budget > heap / 2
                ? new Finding(
                        Verdict.WARN,
                        "cache",
                        sizes,
                        "Lower " + SettingDefinitions.CACHE_MAX_BYTES + ", or raise -Xmx.")
                : new Finding(Verdict.OK, "cache", sizes);
    }

    /** The folder is made on first use, so until then it is the nearest folder above it that must be writable. */
    private static Finding disk(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return Files.isDirectory(existing) && Files.isWritable(existing)
                ? new Finding(Verdict.OK, "disk", "fetch and mcp keep pages in " + folder + ".")
                : new Finding(
                        Verdict.WARN,
                        "disk",
                        folder + " cannot be written, so pages are kept in memory only.",
                        "Set " + SettingDefinitions.CACHE_DIR + " to another folder, or to off.");
    }

    private static Finding redis(FleetStatus status) {
        if (status.cause().isEmpty()) {
            return new Finding(Verdict.OK, "redis", "A value was written and read back.");
        }
        Verdict verdict = status.state() == FleetStatus.State.CONNECTED ? Verdict.WARN : Verdict.FAIL;
        return new Finding(verdict, "redis", status.cause(), status.fix());
    }

    private static Finding browser(BrowserChoice choice, Probes probes) {
        Verdict without = choice.isOn() ? Verdict.FAIL : Verdict.OFF;
        return choice.program()
                .map(program -> service(
                        "browser",
                        probes.browser(program),
                        program + " starts.",
                        "Correct or unset " + SettingDefinitions.BROWSER + "."))
                .orElseGet(() -> new Finding(
                        without,
                        "browser",
                        "No local browser runs pages' scripts. You can turn one on with " + choice.advice() + "."));
    }

    private static Finding site(String name, Site.Check check) {
        return check.attempt()
                .map(attempt -> service(name, attempt, check.detail(), check.fix()))
                .orElse(new Finding(Verdict.OFF, name, check.detail()));
    }

    private static Finding service(String name, CompletableFuture<Void> check, String success, String fix) {
        return check.handle((well, failure) -> failure == null
                        ? new Finding(Verdict.OK, name, success)
                        : new Finding(
                                Verdict.FAIL,
                                name,
                                SettingNames.replaceIn(
                                        FetchException.from(failure).getMessage(), Sites.BUILT_IN),
                                fix))
                .join();
    }
}
