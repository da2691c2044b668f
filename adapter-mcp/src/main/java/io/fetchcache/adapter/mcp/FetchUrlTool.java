package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Window;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.FetchArguments;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolRequest;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.McpSchema.ToolAnnotations;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** The {@code fetch_url} tool: its definition, and a call's way from arguments to result. */
final class FetchUrlTool implements McpAsyncToolRepository {
    static final String NAME = "fetch_url";

    private static final String DESCRIPTION = "Read a URL as Markdown: a web page's main content, a PDF, or a Reddit or"
            + " Hacker News thread with its comments. Results are cached, so reading again or paging costs the site"
            + " nothing. A long text ends in a marker that says how to get the next part.";

    private final Dispatcher dispatcher;
    private final int defaultMaxChars;
    private final ToolMetrics metrics;
    private final McpAsyncTool tool;

    FetchUrlTool(Dispatcher dispatcher, int defaultMaxChars, ToolMetrics metrics) {
        this.dispatcher = dispatcher;
        this.defaultMaxChars = defaultMaxChars;
        this.metrics = metrics;
        Tool definition = Tool.builder(NAME, FetchArguments.jsonSchema())
                .title("Fetch a URL")
                .description(DESCRIPTION)
                .annotations(ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .openWorldHint(true)
                        .build())
                .meta(Map.of("anthropic/maxResultSizeChars", Window.LARGEST))
                .build();
        this.tool = McpAsyncTool.of(
                definition,
                (context, request) -> Mono.fromFuture(call(context, request)).map(McpAsyncResponse::result));
    }

    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
        return Mono.just(ToolsPage.of(List.of(tool.definition())));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
        return name.equals(NAME) ? Mono.just(tool) : Mono.empty();
    }

    private CompletableFuture<CallToolOutcome> call(McpRequestContext context, CallToolRequest request) {
        Exchange exchange = Exchange.of(context);
        ToolMetrics.Timing timing = metrics.start(
                context.clientInfo() == null
                        ? exchange.client()
                        : context.clientInfo().name());
        Map<String, Object> given = Objects.requireNonNullElse(request.arguments(), Map.of());
        if (!(given.get(FetchArguments.URL.name()) instanceof String url) || url.isBlank()) {
            timing.end(ToolMetrics.Outcome.INVALID_PARAMS);
            // Earlier protocol versions count this as the client's mistake. Later ones want the model to see it.
            if (exchange.legacy()) {
                throw McpException.invalidParams(FetchArguments.URL_MISSING);
            }
            return completedFuture(failure(FetchException.invalidRequest(FetchArguments.URL_MISSING), "", exchange));
        }
        CompletableFuture<CallToolOutcome> fetched = Futures.attempt(() -> {
            FetchArguments arguments = FetchArguments.read(given);
            return Futures.map(
                    dispatcher.dispatch(arguments.request()),
                    document -> success(document, arguments.window(), exchange));
        });
        Futures.whenDone(
                fetched,
                (result, error) -> timing.end(error == null ? ToolMetrics.Outcome.OK : ToolMetrics.Outcome.ERROR));
        return Futures.recover(fetched, error -> completedFuture(failure(FetchException.from(error), url, exchange)));
    }

    private CallToolResult success(Document whole, Window asked, Exchange exchange) {
        Part part = Part.of(whole, asked.maxChars() == 0 ? new Window(asked.start(), defaultMaxChars) : asked);
        Optional<String> noticeApart = whole.isMarkdown() ? Optional.empty() : whole.notice();
        exchange.setContent(noticeApart
                .map(notice -> List.of(textBlock(part), textBlock(notice)))
                .orElseGet(() -> List.of(textBlock(part))));
        exchange.setMeta(part.document().metadata().with("request_id", exchange.requestId()));
        return CallToolResult.builder().build();
    }

    private static Map<String, Object> textBlock(Object text) {
        return Map.of("type", TextContent.TYPE, "text", text);
    }

    private static CallToolResult failure(FetchException error, String url, Exchange exchange) {
        Map<String, Object> fields = new LinkedHashMap<>(error.fields());
        fields.put("url", url);
        // The second block is for clients that show a model no structured content.
        exchange.setContent(
                List.of(textBlock(explain(error)), textBlock(JsonMapper.shared().writeValueAsString(fields))));
        return CallToolResult.builder()
                .isError(true)
                .structuredContent(fields)
                .meta(Map.of("request_id", exchange.requestId()))
                .build();
    }

    private static String explain(FetchException error) {
        StringBuilder text = new StringBuilder(NAME + " failed: ").append(error.reason());
        error.upstreamStatus()
                .ifPresent(status -> text.append(" (HTTP ").append(status).append(')'));
        text.append(": ")
                .append(error.getMessage())
                .append(" [")
                .append(error.code())
                .append("] ");
        text.append(error.retryable() ? "Retryable" : "Not retryable");
        if (error.retryable()) {
            error.retryAfterSeconds()
                    .ifPresent(seconds -> text.append(" after ").append(seconds).append('s'));
        }
        return text.append('.').toString();
    }
}
