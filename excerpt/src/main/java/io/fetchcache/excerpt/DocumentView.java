package io.fetchcache.excerpt;

import io.fetchcache.domain.Document;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document as one request sees it, with or without the addresses of links. It reads and measures ranges of the text. */
final class DocumentView {
    static final String PAGE_ANCHOR = "page=";
    private static final Pattern NUMBERED_PAGE = Pattern.compile(PAGE_ANCHOR + "\\d{1,9}");

    private final Document document;
    private final Layout layout;
    private final LinkMarkup hidden;
    private @Nullable NavigableMap<Integer, String> pages;

    /** With {@code links} false, everything that is read or measured here is without addresses. */
    DocumentView(Document document, Layout layout, boolean links) {
        this.document = document;
        this.layout = layout;
        this.hidden = links ? LinkMarkup.NONE : layout.links();
    }

    Document document() {
        return document;
    }

    Layout layout() {
        return layout;
    }

    Range whole() {
        return new Range(0, document.text().length());
    }

    String read(Range range) {
        return hidden.read(document.text(), range);
    }

    String withoutLinks(Range range) {
        return layout.links().read(document.text(), range);
    }

    /** The words of {@code range} on one line, without links or other markup. */
    String plainText(Range range) {
        return PlainText.oneLine(PlainText.withoutMarkup(withoutLinks(range)));
    }

    int length(Range range) {
        return hidden.length(range);
    }

    /** The longest beginning of {@code range} that has at most {@code maxChars}. */
    Range limit(Range range, int maxChars) {
        return hidden.limit(range, maxChars);
    }

    /** Like {@link #limit}, but it ends with a block, or else with a line or a word, unless that wastes half the room. */
    Range limitAtBoundary(Range range, int maxChars) {
        Range longest = limit(range, maxChars);
        if (longest.equals(range)) {
            return range;
        }
        int middle = range.start() + longest.length() / 2;
        int boundary = layout.blockBoundaryIn(longest);
        if (boundary > middle) {
            return new Range(range.start(), boundary);
        }
        String secondHalf = PlainText.oneCharEach(document.text().slice(middle, longest.end()));
        int lineBreak = secondHalf.lastIndexOf('\n');
        int last = lineBreak >= 0 ? lineBreak : secondHalf.lastIndexOf(' ');
        return last < 0 ? longest : new Range(range.start(), middle + last + 1);
    }

    /** The anchors of a PDF's pages by their offsets, or none. */
    NavigableMap<Integer, String> pages() {
        if (pages == null) {
            NavigableMap<Integer, String> found = new TreeMap<>();
            document.anchors().forEach((name, offset) -> {
                if (name.startsWith(PAGE_ANCHOR) && NUMBERED_PAGE.matcher(name).matches()) {
                    found.put(offset, name);
                }
            });
            pages = found;
        }
        return pages;
    }
}
