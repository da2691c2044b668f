package io.fetchcache.convert.pdf;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.jspecify.annotations.Nullable;

/** A PDFBox font, with the text and width of each character code looked up once. */
final class Font {
    /** @param width a share of the font size */
    record Symbol(String text, float width) {}

    private static final float USUAL_WIDTH = 0.5f;

    private final PDFont font;
    private final @Nullable Symbol[] lowCodes = new Symbol[256];
    private final Map<Integer, Symbol> highCodes = new HashMap<>();
    private final float scale;
    private final Style style;

    Font(PDFont font) {
        this.font = font;
        this.scale = font instanceof PDType3Font ? type3Scale(font) : 1;
        PDFontDescriptor descriptor = font.getFontDescriptor();
        this.style = Style.of(
                descriptor != null && descriptor.getFontName() != null
                        ? descriptor.getFontName()
                        : Objects.toString(font.getName(), ""),
                descriptor != null && (descriptor.getFontWeight() >= 600 || descriptor.isForceBold()),
                descriptor != null && descriptor.getItalicAngle() != 0,
                hasEvenWidths(font));
    }

    Style style() {
        return style;
    }

    /** How large the glyphs are for a font size of 1. */
    float scale() {
        return scale;
    }

    boolean isVertical() {
        return font.isVertical();
    }

    int readCode(InputStream string) throws IOException {
        return font.readCode(string);
    }

    Symbol symbol(int code) throws IOException {
        boolean low = code >= 0 && code < lowCodes.length;
        Symbol symbol = low ? lowCodes[code] : highCodes.get(code);
        if (symbol == null) {
            symbol = new Symbol(
                    GlyphText.of(font, code),
                    font.isVertical()
                            ? font.getDisplacement(code).getY()
                            : font.getDisplacement(code).getX());
            if (low) {
                lowCodes[code] = symbol;
            } else if (highCodes.size() < 1 << 14) {
                highCodes.put(code, symbol);
            }
        }
        return symbol;
    }

    /** A Type 3 font may be drawn in any units, so its size is told from the widths of its glyphs. */
    private static float type3Scale(PDFont font) {
        float width = font.getAverageFontWidth() * Math.abs(font.getFontMatrix().getScaleX());
        return width > 0 && (width < 0.2f || width > 1.2f) ? width / USUAL_WIDTH : 1;
    }

    /** Digits are equally wide in most fonts, so it takes more glyphs than those to tell. */
    private static boolean hasEvenWidths(PDFont font) {
        int count = 0;
        float first = 0;
        for (float width : Cos.numbers(font.getCOSObject(), "Widths")) {
            first = first == 0 ? width : first;
            if (width > 0 && Math.abs(width - first) > first / 100) {
                return false;
            }
            count += width > 0 ? 1 : 0;
        }
        return count > 14 && (first < 700 || font instanceof PDType3Font);
    }
}
