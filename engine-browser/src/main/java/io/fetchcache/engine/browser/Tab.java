package io.fetchcache.engine.browser;

import io.fetchcache.engine.core.address.NetworkPolicy;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** A tab for one page. It has a browser context of its own, and so its own cookies, storage, cache and proxy. */
final class Tab {
    private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(10);
    private static final List<String> SKIPPED_RESOURCES = List.of("Image", "Media", "Font");

    private final DevTools devTools;
    private final GuardedProxy proxy;
    private final String context;
    private final String session;
    private final PageActivity activity;

    private Tab(DevTools devTools, GuardedProxy proxy) {
        this.devTools = devTools;
        this.proxy = proxy;
        // Without "<-loopback>" a browser goes to loopback and link-local addresses directly.
        context = callBrowser(
                        "Target.createBrowserContext",
                        Map.of("proxyServer", proxy.address(), "proxyBypassList", "<-loopback>"))
                .path("browserContextId")
                .asString();
        callBrowser("Browser.setDownloadBehavior", Map.of("behavior", "deny", "browserContextId", context));
        String target = callBrowser("Target.createTarget", Map.of("url", "about:blank", "browserContextId", context))
                .path("targetId")
                .asString();
        session = callBrowser("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                .path("sessionId")
                .asString();
        // A tab's main frame has the tab's own id.
        activity = new PageActivity(target);
    }

    static Tab open(DevTools devTools, NetworkPolicy network) {
        GuardedProxy proxy = new GuardedProxy(network);
        try {
            Tab tab = new Tab(devTools, proxy);
            tab.prepare();
            return tab;
        } catch (RuntimeException e) {
            proxy.close();
            throw e;
        }
    }

    /** This tab, once it has shown that it still answers. */
    Tab checked() {
        call("Runtime.evaluate", Map.of("expression", "0"));
        return this;
    }

    PageActivity activity() {
        return activity;
    }

    GuardedProxy proxy() {
        return proxy;
    }

    JsonNode call(String method, Map<String, ?> parameters) {
        return devTools.call(session, method, parameters, COMMAND_TIMEOUT);
    }

    /** Sends a command that the page can hold up. It fails at once if the page crashes. */
    CompletableFuture<JsonNode> send(String method, Map<String, ?> parameters) {
        CompletableFuture<JsonNode> reply = devTools.send(session, method, parameters);
        Futures.whenDone(activity.crash(), (failure, unused) -> reply.completeExceptionally(failure));
        return reply;
    }

    /** Ends the page with its frames and workers, even one that is stuck in a loop. */
    void close() {
        closeProxy();
        devTools.stopListening(session);
        callBrowser("Target.disposeBrowserContext", Map.of("browserContextId", context));
    }

    void closeProxy() {
        proxy.close();
    }

    private void prepare() {
        devTools.listen(session, this::onEvent);
        call("Page.enable", Map.of());
        call("Network.enable", Map.of("maxPostDataSize", 0, "maxTotalBufferSize", 0));
        call(
                "Fetch.enable",
                Map.of(
                        "patterns",
                        SKIPPED_RESOURCES.stream()
                                .map(type -> Map.of("resourceType", type))
                                .toList()));
        call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", PageScripts.COUNT_TIMERS));
    }

    private void onEvent(String name, JsonNode event) {
        switch (name) {
            case "Fetch.requestPaused" ->
                sendAndForget(
                        "Fetch.failRequest",
                        Map.of("requestId", event.path("requestId").asString(), "errorReason", "BlockedByClient"));
            case "Page.javascriptDialogOpening" ->
                sendAndForget("Page.handleJavaScriptDialog", Map.of("accept", false));
            default -> activity.onEvent(name, event);
        }
    }

    private void sendAndForget(String method, Map<String, ?> parameters) {
        devTools.send(session, method, parameters).cancel(false);
    }

    private JsonNode callBrowser(String method, Map<String, ?> parameters) {
        return devTools.call("", method, parameters, COMMAND_TIMEOUT);
    }
}
