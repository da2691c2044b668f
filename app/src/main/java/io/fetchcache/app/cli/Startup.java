package io.fetchcache.app.cli;

import io.fetchcache.app.logging.Logging;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Sites;
import org.slf4j.LoggerFactory;

/** What every command does first: read the settings and start the log. */
final class Startup {
    private Startup() {}

    /** For a process whose log a collector or a client keeps. */
    static Settings service(Shell shell) {
        Settings settings = Sites.readSettings(shell.environment());
        return startLog(
                settings, settings.get(SettingDefinitions.LOG_LEVEL), settings.get(SettingDefinitions.LOG_FORMAT));
    }

    /** For a command that a person watches. */
    static Settings interactive(Shell shell) {
        Settings settings = Sites.readSettings(shell.environment());
        return startLog(
                settings,
                settings.given(SettingDefinitions.LOG_LEVEL).orElse("warn"),
                settings.given(SettingDefinitions.LOG_FORMAT).orElse("text"));
    }

    /** Runs {@code cleanUp} when the process ends, by a signal or by itself. */
    static void atExit(Runnable cleanUp) {
        Runtime.getRuntime().addShutdownHook(new Thread(cleanUp, "shutdown"));
    }

    private static Settings startLog(Settings settings, String level, String format) {
        Logging.start(level, format);
        settings.warnings().forEach(LoggerFactory.getLogger(Startup.class)::warn);
        return settings;
    }
}
