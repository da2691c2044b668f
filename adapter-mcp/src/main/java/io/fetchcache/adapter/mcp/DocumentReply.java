package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.adapter.mcp.ToolResult.TextBlock;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Fits one document into one tool result. Models do not see metadata, so the text itself says what the document is and
 * how to get more of it, and all of that counts toward the size of the reply.
 */
final class DocumentReply {
    /** Some clients cut the middle out of a result of more than 40,000 characters, and others at about 48 KB. */
    private static final int CLIENT_MAX_CHARS = 40_000;

    private static final int CLIENT_MAX_BYTES = 44_000;

    private static final int MIN_CHARS_FOR_OUTLINE = 2000;
    private static final int MAX_OUTLINE_CHARS = 2000;
    private static final String PARAGRAPH = "\n\n";
    private static final String OUTLINE_INTRODUCTION =
            "\n\n[The rest is outlined below. To read only what you need, pass query with a question, or section with a heading.]\n";

    private final Excerpts excerpts;
    private final Document whole;
    private final TextSelection asked;
    private final int defaultMaxChars;
    private final String header;

    /** A {@code defaultMaxChars} of zero means no limit. */
    DocumentReply(Excerpts excerpts, Document whole, TextSelection asked, int defaultMaxChars, String header) {
        this.excerpts = excerpts;
        this.whole = whole;
        this.asked = asked;
        this.defaultMaxChars = defaultMaxChars == 0 ? Integer.MAX_VALUE : defaultMaxChars;
        // In a very small reply, the document matters more than its header.
        this.header = header.length() <= maxChars() / 2 ? header : "";
    }

    /** With a {@code urlSection} that the document has, the result is that section. */
    CompletableFuture<ToolResult> result(String urlSection) {
        if (asked.isExcerpt()) {
            return Futures.map(excerpts.cut(whole, sized(asked)), excerpt -> toResult(excerpt, ""));
        } else if (urlSection.isEmpty()) {
            return window();
        }
        return Futures.then(
                excerpts.cutAtFragment(whole, sized(asked.withSection(urlSection))),
                section -> section.map(found -> completedFuture(toResult(found, "")))
                        .orElseGet(this::window));
    }

    private TextSelection sized(TextSelection selection) {
        int maxChars = maxChars();
        if (isDefaultSize() && (selection.outline() || !selection.query().isEmpty())) {
            maxChars = Math.min(maxChars, TextSelection.DEFAULT_EXCERPT_CHARS);
        } else if (isDefaultSize()) {
            // Where the section lies is not known yet, so the whole text's bytes per character stand for its own.
            maxChars = (int) Math.min(
                    maxChars,
                    maxBytes()
                            * whole.text().length()
                            / Math.max(1, whole.text().size()));
        }
        return selection.withWindow(new Window(selection.window().start(), Math.max(1, maxChars - headerLength())));
    }

    private CompletableFuture<ToolResult> window() {
        int start = asked.window().start();
        int total = whole.text().length();
        if (start > 0 && start >= total) {
            String pastEnd = "[omnifeed: no content at offset " + start + " — total " + total + " characters]";
            return completedFuture(toResult(asked.window().cut(whole), pastEnd));
        }
        int room = charsWithinMaxBytes(start, Math.min(total - start, maxChars() - headerLength()));
        if (start + room == total) {
            return Futures.map(excerpts.cut(whole, asked.withWindow(new Window(start, 0))), rest -> toResult(rest, ""));
        }
        // The marker counts toward max_chars if it fits. No offset in it is longer than the total.
        int markerLength = marker(asked.links() ? start + room : total).length();
        int length = room > markerLength ? room - markerLength : room;
        boolean outlined = start == 0 && maxChars() >= MIN_CHARS_FOR_OUTLINE && whole.isMarkdown();
        if (!outlined && !isDefaultSize()) {
            return Futures.map(
                    excerpts.cut(whole, asked.withWindow(new Window(start, length))),
                    window -> toResult(window, marker(window)));
        }
        Window window = new Window(start, length - (outlined ? OUTLINE_INTRODUCTION.length() : 0));
        int outlineChars = outlined ? Math.min(MAX_OUTLINE_CHARS, length / 8) : 0;
        return Futures.map(excerpts.preview(whole, asked.withWindow(window), outlineChars), preview -> {
            String outline = preview.outline().isEmpty() ? "" : OUTLINE_INTRODUCTION + preview.outline();
            return toResult(preview.window(), outline + marker(preview.window()));
        });
    }

    private int charsWithinMaxBytes(int start, int wanted) {
        Text text = whole.text();
        int chars = wanted;
        while (chars > 0 && text.slice(start, start + chars).size() > maxBytes()) {
            chars = (int) (chars * maxBytes() / text.slice(start, start + chars).size());
        }
        return chars;
    }

    private boolean isDefaultSize() {
        return asked.window().maxChars() == 0;
    }

    private int maxChars() {
        return isDefaultSize() ? defaultMaxChars : asked.window().maxChars();
    }

    /** A caller or an operator who asks for more than clients keep is taken to have a client that keeps it. */
    private long maxBytes() {
        return isDefaultSize() && defaultMaxChars <= CLIENT_MAX_CHARS ? CLIENT_MAX_BYTES : Integer.MAX_VALUE;
    }

    private int headerLength() {
        return header.isEmpty() ? 0 : header.codePointCount(0, header.length()) + PARAGRAPH.length();
    }

    private String marker(Document window) {
        String next = window.metadata().get(Metadata.NEXT_START_CHAR);
        return next == null ? "" : marker(Integer.parseInt(next));
    }

    private String marker(int next) {
        String version = whole.metadata().get(Metadata.VERSION);
        return "\n\n[omnifeed: content truncated at " + next + " of "
                + whole.text().length()
                + " characters. Call fetch_url again with start_char=" + next + " to continue."
                + (version == null ? "" : " Pass version=" + version + " too.") + "]";
    }

    private ToolResult toResult(Document part, String ending) {
        if (part.isMarkdown()) {
            String before = (header.isEmpty() ? "" : header + PARAGRAPH) + part.preamble();
            return new ToolResult(List.of(new TextBlock(before, part.text(), ending)), part.metadata());
        }
        // Anything ahead of JSON or TOON would break its parser, so the notice and the header follow as blocks.
        List<TextBlock> blocks = new ArrayList<>(List.of(new TextBlock("", part.text(), ending)));
        part.notice().ifPresent(notice -> blocks.add(TextBlock.of(notice)));
        if (!header.isEmpty()) {
            blocks.add(TextBlock.of(header));
        }
        return new ToolResult(blocks, part.metadata());
    }
}
