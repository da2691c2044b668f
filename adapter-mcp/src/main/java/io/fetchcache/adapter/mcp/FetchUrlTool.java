package io.fetchcache.adapter.mcp;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.FetchArguments;
import io.fetchcache.transport.JsonSchemas;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.McpSchema.ToolAnnotations;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The {@code fetch_url} tool, which fetches a URL and returns the part of it that a model asked for. */
record FetchUrlTool(
        Dispatcher dispatcher, ArgumentReader reader, Excerpts excerpts, int defaultMaxChars, HeaderLine header)
        implements McpTool {
    private static final String USAGE =
            " To learn something from a page, pass query: you get only the passages that answer it."
                    + " A URL's #fragment, or section, gives one section, and outline lists them."
                    + " Results are cached, so further calls for a URL cost the site nothing.";

    FetchUrlTool(Dispatcher dispatcher, Excerpts excerpts, int defaultMaxChars, Clock clock) {
        this(
                dispatcher,
                ArgumentReader.of(dispatcher.capabilities()),
                excerpts,
                defaultMaxChars,
                new HeaderLine(clock));
    }

    @Override
    public Tool definition() {
        return Tool.builder("fetch_url", JsonSchemas.ofObject(reader.listed()))
                .title("Fetch a URL")
                .description(dispatcher.capabilities().describe() + USAGE)
                .annotations(ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .openWorldHint(true)
                        .build())
                .meta(Map.of("anthropic/maxResultSizeChars", Window.MAX_SIZE))
                .build();
    }

    @Override
    public CompletableFuture<ToolResult> call(Map<String, Object> given) {
        FetchArguments arguments = reader.read(given);
        return Futures.then(dispatcher.dispatch(arguments.request()), whole -> {
            TextSelection asked = arguments.selection();
            return new DocumentReply(excerpts, whole, asked, defaultMaxChars, header.of(whole.metadata()))
                    .result(UrlSections.of(arguments.request().url(), whole, asked));
        });
    }
}
