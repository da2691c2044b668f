package io.fetchcache.adapter.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.adapter.mcp.ToolResult.TextBlock;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Fits one document into one tool result. Models do not see metadata, so the text itself says what the document is and
 * how to get more of it, and all of that counts toward the size of the reply.
 */
final class DocumentReply {
    /** Some clients cut the middle out of a result of more than 40,000 characters, and others at about 48 KB. */
    private static final int CLIENT_MAX_CHARS = 40_000;

    private static final int CLIENT_MAX_BYTES = 44_000;

    /** A little under the limit, so that the second try nearly always fits. */
    private static final int RETRY_BYTES = 42_000;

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

    /** The characters that the header and the document's notice take from the reply. */
    private final int reservedChars;

    /** A {@code defaultMaxChars} of zero means no limit. */
    DocumentReply(Excerpts excerpts, Document whole, TextSelection asked, int defaultMaxChars, String header) {
        this.excerpts = excerpts;
        this.whole = whole;
        this.asked = asked;
        this.defaultMaxChars = defaultMaxChars == 0 ? Integer.MAX_VALUE : defaultMaxChars;
        // At least half of a very small reply is the document. The header then gives way, but a notice never does.
        int notice = whole.isMarkdown()
                ? whole.preamble().length()
                : whole.notice().orElse("").length();
        int withHeader = notice + (header.isEmpty() ? 0 : header.length() + PARAGRAPH.length());
        boolean headerFits = withHeader <= maxChars() / 2;
        this.header = headerFits ? header : "";
        this.reservedChars = headerFits ? withHeader : Math.min(notice, maxChars() / 2);
    }

    /** With a {@code urlSection} that the document has, the result is that section. */
    CompletableFuture<ToolResult> result(String urlSection) {
        return withinMaxBytes(urlSection, maxChars() - reservedChars);
    }

    /** How many bytes the characters take is known only once they are cut, so a result that is too large is cut again. */
    private CompletableFuture<ToolResult> withinMaxBytes(String urlSection, int room) {
        return Futures.then(cut(urlSection, room), result -> {
            // A caller or an operator who sets a larger size is taken to have a client that keeps it.
            long bytes = isDefaultSize() && defaultMaxChars <= CLIENT_MAX_CHARS ? bytesOf(result) : 0;
            return bytes <= CLIENT_MAX_BYTES || room == 1
                    ? completedFuture(result)
                    : withinMaxBytes(urlSection, (int) Math.max(1, (long) room * RETRY_BYTES / bytes));
        });
    }

    private static long bytesOf(ToolResult result) {
        long bytes = 0;
        for (TextBlock block : result.blocks()) {
            bytes += (long) block.text().size()
                    + block.before().getBytes(UTF_8).length
                    + block.after().getBytes(UTF_8).length;
        }
        return bytes;
    }

    private CompletableFuture<ToolResult> cut(String urlSection, int room) {
        if (!asked.isExcerpt() && urlSection.isEmpty()) {
            return window(room);
        }
        TextSelection sized = asked.withWindow(new Window(asked.window().start(), room));
        CompletableFuture<Optional<Document>> excerpt = asked.isExcerpt()
                // An offset past the section gives a plain window, which needs the marker that only window() adds.
                ? Futures.map(
                        excerpts.cut(whole, sized),
                        part -> Optional.of(part).filter(cut -> cut.metadata().containsKey(Metadata.EXCERPT)))
                : excerpts.cutAtFragment(whole, sized.withSection(urlSection));
        return Futures.then(
                excerpt, found -> found.isPresent() ? completedFuture(toResult(found.get(), "")) : window(room));
    }

    private CompletableFuture<ToolResult> window(int room) {
        int start = asked.window().start();
        int total = whole.text().length();
        if (start > 0 && start >= total) {
            String pastEnd = "[omnifeed: no content at offset " + start + " — total " + total + " characters]";
            return completedFuture(toResult(asked.window().cut(whole), pastEnd));
        }
        if (total - start <= room) {
            return Futures.map(excerpts.cut(whole, windowOf(room)), rest -> toResult(rest, ""));
        }

        // The marker counts toward max_chars if it fits. No offset in it is longer than the total.
        int markerLength = marker(asked.links() ? start + room : total).length();
        int length = room > markerLength ? room - markerLength : room;
        boolean outlined = start == 0 && maxChars() >= MIN_CHARS_FOR_OUTLINE && whole.isMarkdown();
        if (!outlined && !isDefaultSize()) {
            return Futures.map(excerpts.cut(whole, windowOf(length)), window -> toResult(window, marker(window)));
        }
        TextSelection selection = windowOf(Math.max(1, length - (outlined ? OUTLINE_INTRODUCTION.length() : 0)));
        int outlineChars =
                outlined ? Math.min(MAX_OUTLINE_CHARS, selection.window().maxChars() / 8) : 0;
        return Futures.map(excerpts.preview(whole, selection, outlineChars), preview -> {
            String outline = preview.outline().isEmpty() ? "" : OUTLINE_INTRODUCTION + preview.outline();
            return toResult(preview.window(), outline + marker(preview.window()));
        });
    }

    private TextSelection windowOf(int maxChars) {
        return new TextSelection(new Window(asked.window().start(), maxChars), "", "", false, asked.links());
    }

    private boolean isDefaultSize() {
        return asked.window().maxChars() == 0;
    }

    private int maxChars() {
        if (!isDefaultSize()) {
            return asked.window().maxChars();
        }
        boolean brief = asked.outline() || !asked.query().isEmpty();
        return brief ? Math.min(defaultMaxChars, TextSelection.DEFAULT_EXCERPT_CHARS) : defaultMaxChars;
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
