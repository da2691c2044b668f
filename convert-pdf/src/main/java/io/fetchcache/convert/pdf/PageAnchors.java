package io.fetchcache.convert.pdf;

import io.fetchcache.convert.Conversion;
import io.fetchcache.domain.Anchors;
import java.util.LinkedHashMap;
import java.util.Map;

/** The writer puts an anchor at the start of its line. This moves that of a page to its marker, inside a paragraph. */
final class PageAnchors {
    private static final String PREFIX = "page=";

    private final String text;
    private final Map<String, Integer> offsets = new LinkedHashMap<>();
    /** One place in the text, counted in chars and in code points. Anchors come in order, so it moves little. */
    private int index;

    private int offset;

    private PageAnchors(String text) {
        this.text = text;
    }

    static Span anchor(int page) {
        return Span.anchor(PREFIX + page);
    }

    static Span marker(int page, String remark) {
        return Span.text("[Page " + page + remark + "]");
    }

    static Conversion movedToMarkers(Conversion conversion) {
        PageAnchors anchors = new PageAnchors(conversion.text());
        conversion.anchors().forEach(anchors::add);
        return conversion.withAnchors(Anchors.of(anchors.offsets));
    }

    private void add(String name, int lineStart) {
        int shift = 0;
        if (name.startsWith(PREFIX)) {
            index = text.offsetByCodePoints(index, lineStart - offset);
            offset = lineStart;
            int lineEnd = text.indexOf('\n', index);
            String line = text.substring(index, lineEnd < 0 ? text.length() : lineEnd);
            shift = line.codePointCount(0, Math.max(0, line.indexOf("[Page " + name.substring(PREFIX.length()))));
        }
        offsets.put(name, lineStart + shift);
    }
}
