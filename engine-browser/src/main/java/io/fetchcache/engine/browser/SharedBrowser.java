package io.fetchcache.engine.browser;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps one browser for all pages. It starts one when there is none, replaces one that died, and stops an idle one. */
final class SharedBrowser {
    private final Supplier<BrowserProcess> starter;
    private final Duration idleTimeout;
    private final Timer timer;

    private @Nullable BrowserProcess process;
    private int pages;
    private CompletableFuture<Void> idleAlarm = new CompletableFuture<>();
    private boolean closed;

    SharedBrowser(Supplier<BrowserProcess> starter, Duration idleTimeout, Timer timer) {
        this.starter = starter;
        this.idleTimeout = idleTimeout;
        this.timer = timer;
    }

    /** Runs {@code work} in a fresh tab, on this thread. It ends {@code result} before it spends time on cleaning up. */
    <T> void withTab(Function<Tab, T> work, CompletableFuture<T> result) {
        // Another caller's page may be what brought the browser down, so this page gets a second try in a new one.
        for (int attempt = 1; !result.isDone(); attempt++) {
            BrowserProcess browser = null;
            Tab tab = null;
            try {
                browser = acquire();
                tab = browser.takeTab();
                result.complete(work.apply(tab));
            } catch (RuntimeException | Error e) {
                if (attempt > 1 || browser == null || browser.isAlive()) {
                    result.completeExceptionally(e);
                }
            } finally {
                if (browser != null) {
                    browser.recycle(tab);
                    release();
                }
            }
        }
    }

    synchronized void close() {
        closed = true;
        idleAlarm.cancel(false);
        stop();
    }

    private synchronized BrowserProcess acquire() {
        if (closed) {
            throw new FetchException(Reason.CANCELED, "The browser is shutting down. Ask again.");
        }
        if (process == null || !process.isAlive()) {
            stop();
            process = starter.get();
        }
        idleAlarm.cancel(false);
        pages++;
        return process;
    }

    private synchronized void release() {
        if (--pages == 0 && !closed) {
            idleAlarm = timer.after(idleTimeout);
            Futures.whenDone(idleAlarm, (nothing, cancelled) -> {
                if (cancelled == null) {
                    stopIfIdle();
                }
            });
        }
    }

    private synchronized void stopIfIdle() {
        if (pages == 0) {
            stop();
        }
    }

    private void stop() {
        if (process != null) {
            process.kill();
            process = null;
        }
    }
}
