package io.fetchcache.convert.pdf;

import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.jspecify.annotations.Nullable;

/** The part of PDF's graphics state that decides where text stands and whether it can be seen. */
final class GraphicsState {
    /** Stands for a pattern or a spot colour, of which it is enough to know that it is not white. */
    static final int SOME_COLOR = 0x808080;

    Transform matrix = Transform.FLIP;
    /** A box around the clipping path. */
    Box clip = new Box(-1e6f, -1e6f, 1e6f, 1e6f);

    int fillColor;
    boolean plainColorSpace = true;
    float fillAlpha = 1;
    /** Whether a soft mask is set. */
    boolean masked;
    /** Whether a fill may let things show through for another reason: blending, overprinting, a shaped clip or a transparent form. */
    boolean mayShowThrough;

    float lineWidth = 1;

    @Nullable
    Font font;

    float fontSize = 1;
    float characterSpacing;
    float wordSpacing;
    float horizontalScale = 1;
    float leading;
    float rise;
    int renderingMode;

    GraphicsState copy() {
        GraphicsState copy = new GraphicsState();
        copy.clip = clip;
        copy.matrix = matrix;
        copy.fillColor = fillColor;
        copy.plainColorSpace = plainColorSpace;
        copy.fillAlpha = fillAlpha;
        copy.masked = masked;
        copy.mayShowThrough = mayShowThrough;
        copy.lineWidth = lineWidth;
        copy.font = font;
        copy.fontSize = fontSize;
        copy.characterSpacing = characterSpacing;
        copy.wordSpacing = wordSpacing;
        copy.horizontalScale = horizontalScale;
        copy.leading = leading;
        copy.rise = rise;
        copy.renderingMode = renderingMode;
        return copy;
    }

    /** Takes what an ExtGState dictionary says about lines and transparency. */
    void setPaintParameters(COSDictionary parameters) {
        fillAlpha = parameters.getFloat(COSName.CA_NS, fillAlpha);
        lineWidth = parameters.getFloat(COSName.LW, lineWidth);
        mayShowThrough |= parameters.getBoolean(COSName.OP, false)
                || parameters.getBoolean(COSName.OP_NS, false)
                || (parameters.containsKey(COSName.BM)
                        && !Cos.text(parameters, "BM").equals("Normal"));
        if (parameters.containsKey(COSName.SMASK)) {
            masked = !Cos.text(parameters, "SMask").equals("None");
        }
    }

    boolean fillIsOpaque() {
        return fillAlpha == 1 && plainColorSpace && !masked && !mayShowThrough;
    }

    /** Sets the fill to a grey, RGB or CMYK colour, told apart by the number of operands. */
    void setFillColor(ContentLexer operands) {
        int count = operands.count();
        if (!plainColorSpace || !operands.isNumber(0)) {
            fillColor = SOME_COLOR;
            return;
        }
        fillColor = 0;
        for (int i = 0; i < 3; i++) {
            float light = count == 4
                    ? (1 - operands.number(i)) * (1 - operands.number(3))
                    : operands.number(count == 3 ? i : 0);
            fillColor = fillColor << 8 | Math.round(255 * Math.max(0, Math.min(1, light)));
        }
    }
}
