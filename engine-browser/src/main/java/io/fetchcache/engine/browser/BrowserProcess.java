package io.fetchcache.engine.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.address.NetworkPolicy;
import io.fetchcache.support.DaemonThreads;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running browser, with an empty profile of its own, and the DevTools connection to it. */
final class BrowserProcess {
    private static final Logger LOG = LoggerFactory.getLogger(BrowserProcess.class);
    private static final Duration START_TIMEOUT = Duration.ofSeconds(20);
    private static final int MAX_LOG_CHARS = 4096;

    /**
     * The browser reads commands from descriptor 3 and answers on 4, which Java can only set up through a shell. It
     * exits when that pipe closes, so it cannot outlive this process, and the shell then removes the profile. On Linux
     * the limit of 2 GiB for each process also stops a page that allocates outside the JavaScript heap. Temporary files
     * go into the profile too, by a relative path, because the browser makes a socket there whose path must be short.
     */
    private static final String LAUNCHER = """
            trap : HUP INT TERM
            ulimit -d 2097152 2>/dev/null
            cd "$0" && TMPDIR=. "$@" 3<&0 4>&1 </dev/null >&2
            rm -rf "$0" 2>/dev/null || { sleep 1; rm -rf "$0"; }
            """;

    private static final List<String> FLAGS = List.of(
            "--headless",
            "--remote-debugging-pipe",
            "--no-startup-window",
            "--window-size=1280,1024",
            // Only a page's own proxy leads anywhere. The browser's services get one whose name cannot be looked up.
            "--proxy-server=http://none.invalid:1",
            "--proxy-bypass-list=<-loopback>",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            // These would send UDP, which passes no proxy.
            "--disable-quic",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,DialMediaRouteProvider,AutofillServerCommunication,"
                    + "OptimizationHints,Translate,NetworkTimeServiceQuerying,HttpsUpgrades,BackForwardCache",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-component-extensions-with-background-pages",
            "--disable-client-side-phishing-detection",
            "--disable-default-apps",
            "--disable-domain-reliability",
            "--disable-extensions",
            "--disable-breakpad",
            "--disable-sync",
            "--no-first-run",
            "--no-pings",
            "--password-store=basic",
            "--use-mock-keychain",
            "--block-new-web-contents",
            "--deny-permission-prompts",
            "--blink-settings=imagesEnabled=false",
            "--disable-remote-fonts",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--mute-audio",
            "--js-flags=--max-old-space-size=512");

    /** Our own variables hold secrets, and those that name a proxy or a desktop session would change the browser. */
    private static final Set<String> INHERITED_VARIABLES = Set.of("PATH", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH");

    private final Process shell;
    private final DevTools devTools;
    private final NetworkPolicy network;
    private final AtomicReference<@Nullable Tab> spareTab = new AtomicReference<>();
    private final AtomicBoolean openingSpare = new AtomicBoolean();

    private BrowserProcess(Process shell, NetworkPolicy network) {
        this.shell = shell;
        this.network = network;
        this.devTools = new DevTools(shell.getInputStream(), shell.getOutputStream());
    }

    /** @throws FetchException saying why the browser did not start */
    static BrowserProcess start(Path program, boolean sandbox, NetworkPolicy network) {
        Process shell = launch(program, sandbox, network.userAgent());
        CompletableFuture<String> log = CompletableFuture.supplyAsync(
                () -> drainLog(shell),
                task -> DaemonThreads.named("fetchcache-browser-log")
                        .newThread(task)
                        .start());
        BrowserProcess browser = new BrowserProcess(shell, network);
        try {
            browser.devTools.call("", "Browser.getVersion", Map.of(), START_TIMEOUT);
            return browser;
        } catch (FetchException e) {
            browser.kill();
            throw e.reason() == Reason.CANCELED
                    ? e
                    : notStarted(
                            program,
                            sandbox,
                            log.completeOnTimeout("", 2, TimeUnit.SECONDS).join());
        }
    }

    boolean isAlive() {
        return devTools.isOpen();
    }

    /** A tab that no page has used. */
    Tab takeTab() {
        Tab spare = spareTab.getAndSet(null);
        try {
            return spare != null ? spare.checked() : Tab.open(devTools, network);
        } catch (FetchException e) {
            if (spare != null) {
                spare.closeProxy();
            }
            if (e.reason() != Reason.CANCELED) {
                kill();
            }
            throw e;
        }
    }

    /** Closes a tab, and opens the next one ahead of time, because that takes longer than loading a small page. */
    void recycle(@Nullable Tab used) {
        // A render is cancelled by an interrupt, which must not stop this.
        Thread.interrupted();
        try {
            if (used != null) {
                used.close();
            }
            if (spareTab.get() == null && openingSpare.compareAndSet(false, true)) {
                try {
                    spareTab.set(Tab.open(devTools, network));
                } finally {
                    openingSpare.set(false);
                }
            }
        } catch (FetchException e) {
            LOG.debug("The browser could not close or open a tab, and is stopped: {}", e.getMessage());
            kill();
        }
    }

    /** It does not wait. The shell is left alive to remove the profile. */
    void kill() {
        devTools.close();
        shell.descendants().forEach(ProcessHandle::destroyForcibly);
        Tab spare = spareTab.getAndSet(null);
        if (spare != null) {
            spare.closeProxy();
        }
    }

    private static Process launch(Path program, boolean sandbox, String userAgent) {
        if (File.separatorChar != '/') {
            throw new FetchException(
                    Reason.ERROR, "A local browser needs Linux, macOS or WSL. Use crawl4ai on Windows.");
        }
        try {
            Path profile = Files.createTempDirectory("fetchcache-browser-");
            List<String> command = new ArrayList<>(List.of(
                    "/bin/sh",
                    "-c",
                    LAUNCHER,
                    profile.toString(),
                    program.toAbsolutePath().toString()));
            command.addAll(FLAGS);
            command.add("--user-data-dir=" + profile);
            command.add("--user-agent=" + userAgent);
            if (!sandbox) {
                command.add("--no-sandbox");
            }
            ProcessBuilder builder = new ProcessBuilder(command);
            builder.environment().keySet().retainAll(INHERITED_VARIABLES);
            builder.environment().put("HOME", profile.toString());
            return builder.start();
        } catch (IOException e) {
            throw new FetchException(Reason.ERROR, "The browser could not be started: " + e.getMessage(), e);
        }
    }

    /** Reads the log to its end, since a full pipe would stop the browser. Only its start can explain a failed launch. */
    private static String drainLog(Process shell) {
        try (InputStream log = shell.getErrorStream()) {
            String start = new String(log.readNBytes(MAX_LOG_CHARS), UTF_8);
            log.transferTo(OutputStream.nullOutputStream());
            return start;
        } catch (IOException e) {
            return "";
        }
    }

    private static FetchException notStarted(Path program, boolean sandbox, String log) {
        if (sandbox && log.toLowerCase(Locale.ROOT).contains("sandbox")) {
            String cause = log.contains("as root") ? "does not work for root" : "is not available on this machine";
            return new FetchException(
                    Reason.ERROR,
                    "The page needs a browser, but the browser's sandbox " + cause + ". Ask the operator to run as an"
                            + " ordinary user, or, inside a container, to set LocalBrowser.Builder.sandbox to false.");
        }
        String said = log.isBlank() ? "" : " It said " + FetchException.quote(log.strip()) + ".";
        return new FetchException(
                Reason.ERROR,
                "The browser " + program.getFileName() + " did not start." + said + " Ask the operator to check it.");
    }
}
