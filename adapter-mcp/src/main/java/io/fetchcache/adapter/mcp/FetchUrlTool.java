package io.fetchcache.adapter.mcp;

import io.fetchcache.adapter.mcp.ToolResult.TextBlock;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Window;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.FetchArguments;
import io.fetchcache.transport.JsonSchemas;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.McpSchema.ToolAnnotations;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The {@code fetch_url} tool, which fetches a URL and returns one window of its text. */
record FetchUrlTool(Dispatcher dispatcher, ArgumentReader reader, int defaultMaxChars) implements McpTool {
    private static final String USAGE = " Results are cached, so reading again or paging costs the site nothing."
            + " A long text ends in a marker that says how to get the next part.";

    FetchUrlTool(Dispatcher dispatcher, int defaultMaxChars) {
        this(dispatcher, ArgumentReader.of(dispatcher.capabilities()), defaultMaxChars);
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
                .meta(Map.of("anthropic/maxResultSizeChars", Window.LARGEST))
                .build();
    }

    @Override
    public CompletableFuture<ToolResult> call(Map<String, Object> given) {
        FetchArguments arguments = reader.read(given);
        return Futures.map(dispatcher.dispatch(arguments.request()), whole -> result(whole, arguments.window()));
    }

    private ToolResult result(Document whole, Window asked) {
        WindowText part =
                WindowText.of(whole, asked.maxChars() == 0 ? new Window(asked.start(), defaultMaxChars) : asked);
        TextBlock text = new TextBlock(whole.preamble(), part.document().text(), part.marker());
        // A notice ahead of JSON or TOON would break its parser, so there it is a block of its own.
        List<TextBlock> blocks = whole.isMarkdown() || whole.notice().isEmpty()
                ? List.of(text)
                : List.of(text, TextBlock.of(whole.notice().get()));
        return new ToolResult(blocks, part.document().metadata());
    }
}
