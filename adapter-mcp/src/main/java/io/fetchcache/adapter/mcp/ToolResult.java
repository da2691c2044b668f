package io.fetchcache.adapter.mcp;

import io.fetchcache.domain.Text;
import java.util.List;
import java.util.Map;

/** What a tool call returns: text for the model, and fields for the result's {@code _meta}, which only programs see. */
public record ToolResult(List<TextBlock> blocks, Map<String, String> meta) {
    public static ToolResult of(String text) {
        return new ToolResult(List.of(TextBlock.of(text)), Map.of());
    }

    /** One block of text in three parts, so that a stored document in the middle is sent without being copied. */
    public record TextBlock(String before, Text text, String after) {
        public static TextBlock of(String text) {
            return new TextBlock("", Text.of(text), "");
        }
    }
}
