package io.fetchcache.engine.browser;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** What the browser's events say about a page: its reply, its unfinished requests, and whether it failed. Thread-safe. */
final class PageActivity {
    /** A request that has been open for longer than this is taken for a long poll, which never ends. */
    private static final Duration LONG_POLL = Duration.ofSeconds(8);

    private static final Set<String> CONTENT_REQUESTS = Set.of("Document", "Script", "Stylesheet", "XHR", "Fetch");
    private static final int MAX_OPEN_REQUESTS = 2000;

    /** The origin's reply for the page itself. */
    record Reply(int status, Map<String, String> headers, String mediaType) {}

    /** A navigation that reached no reply, with the browser's name for the cause. */
    record FailedNavigation(String url, String error) {}

    private final String mainFrame;
    private final CompletableFuture<FetchException> crash = new CompletableFuture<>();
    private final Map<String, Long> openRequests = new HashMap<>();
    private String documentRequest = "";
    private String documentUrl = "";
    private Optional<Reply> reply = Optional.empty();
    private Optional<FailedNavigation> failedNavigation = Optional.empty();
    private boolean hasBackgroundWork;

    PageActivity(String mainFrame) {
        this.mainFrame = mainFrame;
    }

    synchronized void onEvent(String name, JsonNode event) {
        String request = event.path("requestId").asString("");
        switch (name) {
            case "Network.requestWillBeSent" -> onRequest(request, event);
            case "Network.responseReceived" -> {
                if (request.equals(documentRequest)) {
                    reply = Optional.of(reply(event.path("response")));
                }
            }
            case "Network.loadingFinished", "Network.loadingFailed" -> {
                openRequests.remove(request);
                if (request.equals(documentRequest)
                        && event.has("errorText")
                        && !event.path("canceled").asBoolean(false)) {
                    failedNavigation = Optional.of(new FailedNavigation(
                            documentUrl, event.path("errorText").asString()));
                }
            }
            case "Network.webSocketCreated" -> hasBackgroundWork = true;
            case "Inspector.targetCrashed" ->
                crash.complete(
                        new FetchException(
                                Reason.ERROR,
                                "The page crashed the browser's tab, most likely by using too much memory. Use another source."));
            default -> {}
        }
    }

    /** Whether a request that could still bring content is open. */
    synchronized boolean isLoading() {
        long now = System.nanoTime();
        return openRequests.values().stream().anyMatch(start -> now - start < LONG_POLL.toNanos());
    }

    /** Whether any such request is open, however old. It may be a slow reply and no long poll. */
    synchronized boolean hasOpenRequest() {
        return !openRequests.isEmpty();
    }

    /** Whether the page has a worker, a socket or an event stream, whose progress cannot be seen. */
    synchronized boolean hasBackgroundWork() {
        return hasBackgroundWork;
    }

    synchronized Optional<Reply> reply() {
        return reply;
    }

    synchronized Optional<FailedNavigation> failedNavigation() {
        return failedNavigation;
    }

    /** Completes with the error to give, if the page's process dies. */
    CompletableFuture<FetchException> crash() {
        return crash;
    }

    private void onRequest(String request, JsonNode event) {
        String type = event.path("type").asString("");
        // The end of a worker's or another frame's request is reported elsewhere, so it cannot be waited for.
        if (event.path("loaderId").asString("").isEmpty() || type.equals("EventSource")) {
            hasBackgroundWork = true;
        } else if (event.path("frameId").asString("").equals(mainFrame) && CONTENT_REQUESTS.contains(type)) {
            if (type.equals("Document")) {
                openRequests.clear();
                documentRequest = request;
                documentUrl = event.path("request").path("url").asString("");
            }
            if (openRequests.size() < MAX_OPEN_REQUESTS) {
                openRequests.put(request, System.nanoTime());
            }
        }
    }

    private static Reply reply(JsonNode response) {
        Map<String, String> headers = new HashMap<>();
        response.path("headers").forEachEntry((name, value) -> headers.put(name, value.asString("")));
        return new Reply(
                response.path("status").asInt(200),
                headers,
                response.path("mimeType").asString(""));
    }
}
