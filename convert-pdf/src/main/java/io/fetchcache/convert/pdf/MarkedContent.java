package io.fetchcache.convert.pdf;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSString;
import org.jspecify.annotations.Nullable;

/** Tracks the marked sections of a content stream, which give text a tag, a replacement or a layer that is switched off. */
final class MarkedContent {
    private static final int MAX_DEPTH = 10_000;

    private record Section(
            Tag tag, boolean hidden, @Nullable String replacement, int firstGlyph) {}

    private final Canvas canvas;
    private final Map<Integer, Tag> tags;
    private final Set<COSBase> hiddenLayers;
    private final Deque<Section> outer = new ArrayDeque<>();
    private Section current = new Section(Tag.NONE, false, null, 0);

    MarkedContent(Canvas canvas, Map<Integer, Tag> tags, Set<COSBase> hiddenLayers) {
        this.canvas = canvas;
        this.tags = tags;
        this.hiddenLayers = hiddenLayers;
    }

    Tag tag() {
        return current.tag();
    }

    boolean isHidden() {
        return current.hidden();
    }

    boolean isHiddenLayer(COSDictionary layer) {
        List<COSBase> members = Cos.items(layer, "OCGs");
        return hiddenLayers.contains(layer)
                || (!members.isEmpty() && !layer.containsKey(COSName.P) && hiddenLayers.containsAll(members));
    }

    /** @param onPage false inside a form whose content is numbered apart from the page's */
    void begin(ContentLexer operands, COSDictionary resources, boolean onPage) {
        COSDictionary named = operands.count() == 2
                ? Cos.dictionary(Cos.dictionary(resources, "Properties"), operands.name(1))
                : new COSDictionary();
        int id = named.getInt(COSName.MCID);
        String replacement = null;
        for (int i = 1; i + 1 < operands.count(); i++) {
            if (operands.name(i).equals("MCID")) {
                id = (int) operands.number(i + 1);
            } else if (operands.name(i).equals("ActualText")) {
                replacement = new COSString(operands.string(i + 1)).getString();
            }
        }
        if (outer.size() < MAX_DEPTH) {
            outer.push(current);
            current = new Section(
                    onPage ? tags.getOrDefault(id, current.tag()) : current.tag(),
                    current.hidden() || isHiddenLayer(named),
                    replacement,
                    canvas.glyphs.size());
        }
    }

    void end() {
        if (outer.isEmpty()) {
            return;
        }
        if (current.replacement() != null && current.firstGlyph() < canvas.glyphs.size()) {
            replace(
                    canvas.glyphs.subList(current.firstGlyph(), canvas.glyphs.size()),
                    GlyphText.clean(current.replacement()));
        }
        current = outer.pop();
    }

    /** Only a cluster of glyphs is replaced, such as a ligature. A longer replacement could say what the page does not. */
    private static void replace(List<Glyph> glyphs, String text) {
        Glyph first = glyphs.get(0);
        Glyph last = glyphs.get(glyphs.size() - 1);
        if (!text.isBlank()
                && text.length() <= 8
                && glyphs.size() <= 8
                && text.indexOf('\uFFFD') < 0
                && Math.abs(first.baseline() - last.baseline()) < first.size()) {
            float right =
                    (float) glyphs.stream().mapToDouble(Glyph::right).max().orElseThrow();
            float left = (float) glyphs.stream().mapToDouble(Glyph::left).min().orElseThrow();
            glyphs.clear();
            glyphs.add(new Glyph(text, left, right, first.baseline(), first.size(), first.angle(), first.ink()));
        }
    }
}
