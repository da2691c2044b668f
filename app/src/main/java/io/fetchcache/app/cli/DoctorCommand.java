package io.fetchcache.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.app.doctor.Doctor;
import io.fetchcache.app.doctor.Finding;
import io.fetchcache.app.logging.Logging;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Sites;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "doctor", description = "Check the settings, Redis, crawl4ai and the sites' credentials.")
final class DoctorCommand implements Callable<Integer> {
    private final Shell shell;

    DoctorCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = Sites.readSettings(shell.environment());
        // The log would only say again what the findings do.
        Logging.start(settings.get(SettingDefinitions.LOG_LEVEL).equals("debug") ? "debug" : "error", "text");
        boolean failed = false;
        for (Finding finding : Doctor.examine(settings)) {
            shell.out().write(finding.toString().getBytes(UTF_8));
            failed |= finding.verdict() == Finding.Verdict.FAIL;
        }
        return failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
