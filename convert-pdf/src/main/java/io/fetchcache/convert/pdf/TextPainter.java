package io.fetchcache.convert.pdf;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the text operators of a content stream, and puts on the canvas the glyphs that a reader can see. */
final class TextPainter {
    private static final float MIN_VISIBLE_SIZE = 0.9f;
    private static final int FILL_AND_STROKE = 2;
    private static final int FIRST_CLIPPING_MODE = 4;

    private final Canvas canvas;
    private final MarkedContent marks;
    private final List<Glyph> run = new ArrayList<>();
    private Transform lineStart = Transform.IDENTITY;
    /** How far along the line the next glyph stands, in text space. */
    private float advance;

    private @Nullable Box lastShown;

    TextPainter(Canvas canvas, MarkedContent marks) {
        this.canvas = canvas;
        this.marks = marks;
    }

    /** Carries out {@code operator} if it is a text operator, and says whether it was. */
    boolean run(String operator, ContentLexer operands, GraphicsState state) throws IOException {
        switch (operator) {
            case "BT" -> startLine(Transform.IDENTITY);
            case "Tm" -> startLine(operands.matrix());
            case "Td", "TD" -> {
                state.leading = operator.equals("TD") ? -operands.number(1) : state.leading;
                startLine(lineStart.movedTo(operands.number(0), operands.number(1)));
            }
            case "T*" -> startLine(lineStart.movedTo(0, -state.leading));
            case "Tc" -> state.characterSpacing = operands.number(0);
            case "Tw" -> state.wordSpacing = operands.number(0);
            case "Tz" -> state.horizontalScale = operands.number(0) / 100;
            case "TL" -> state.leading = operands.number(0);
            case "Ts" -> state.rise = operands.number(0);
            case "Tr" -> {
                state.renderingMode = (int) operands.number(0);
                state.mayShowThrough |= state.renderingMode >= FIRST_CLIPPING_MODE;
            }
            case "Tj", "TJ" -> show(operands, 0, state);
            case "'", "\"" -> {
                if (operands.count() == 3) {
                    state.wordSpacing = operands.number(0);
                    state.characterSpacing = operands.number(1);
                }
                startLine(lineStart.movedTo(0, -state.leading));
                show(operands, Math.max(0, operands.count() - 1), state);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void startLine(Transform matrix) {
        lineStart = matrix;
        advance = 0;
    }

    private void show(ContentLexer operands, int first, GraphicsState state) throws IOException {
        Font font = state.font;
        if (font == null) {
            return;
        }
        Transform toPage = lineStart.then(state.matrix);
        float stretch = font.isVertical() ? 1 : state.horizontalScale;
        float forward = Math.signum(state.fontSize * stretch);
        int angle =
                font.isVertical() ? angle(-toPage.c(), -toPage.d()) : angle(toPage.a() * forward, toPage.b() * forward);
        Transform upright = angle == 0 ? toPage : toPage.then(Transform.upright(angle));
        float size = Math.abs(state.fontSize * font.scale() * (font.isVertical() ? upright.b() : upright.d()));
        boolean unpainted = state.renderingMode == 3
                || state.renderingMode == 7
                || (state.renderingMode == 0 && state.fillAlpha == 0);
        Style style = state.renderingMode == FILL_AND_STROKE ? font.style().emboldened() : font.style();
        // The font of a scan's text layer says nothing of how the page looks.
        Glyph.Ink ink = new Glyph.Ink(unpainted ? Style.PLAIN : style, state.fillColor, marks.tag());
        run.clear();
        for (int i = first; i < operands.count(); i++) {
            advance -= operands.number(i) / 1000 * state.fontSize * stretch;
            byte[] bytes = operands.string(i);
            if (bytes.length == 0) {
                continue;
            }
            canvas.reserve(bytes.length);
            ByteArrayInputStream string = new ByteArrayInputStream(bytes);
            for (int left = bytes.length; left > 0; ) {
                int code = font.readCode(string);
                int length = left - string.available();
                left -= Math.max(1, length);
                Font.Symbol symbol = font.symbol(code);
                float width = symbol.width() * state.fontSize * stretch;
                float start = font.isVertical() ? upright.x(0, advance) : upright.x(advance, state.rise);
                float end = start + width * (font.isVertical() ? upright.c() : upright.a());
                float baseline = font.isVertical() ? upright.y(0, advance) : upright.y(advance, state.rise);
                if (symbol.text().length() > 1) {
                    canvas.reserve(symbol.text().length() - 1);
                }
                if (Float.isFinite(end + baseline + size)) {
                    run.add(new Glyph(
                            symbol.text(), Math.min(start, end), Math.max(start, end), baseline, size, angle, ink));
                }
                advance += width
                        + (state.characterSpacing + (code == ' ' && length == 1 ? state.wordSpacing : 0)) * stretch;
            }
        }
        if (!run.isEmpty() && !marks.isHidden() && size >= MIN_VISIBLE_SIZE) {
            paint(state, unpainted);
        }
    }

    /** A run that can be seen in part is kept whole, such as the text of a cell that is too narrow for it. */
    private void paint(GraphicsState state, boolean unpainted) {
        Glyph first = run.get(0);
        Box box = Box.between(
                first.left(),
                first.baseline() - first.size() * 0.7f,
                run.get(run.size() - 1).right(),
                first.baseline());
        Box area = first.angle() == 0 ? box : Transform.upright(-first.angle()).apply(box);
        if (!area.touches(state.clip)
                || state.clip.width() <= 0
                || state.clip.height() <= 0
                || !(area.touches(canvas.page) || runsOffPage(area, first.size()))) {
            return;
        }
        boolean invisible = unpainted
                ? !canvas.hasStencil(area)
                : state.renderingMode == 0 && Canvas.isWhite(state.fillColor) && !canvas.hasBackground(area);
        if (invisible) {
            canvas.addUnpainted(run);
        } else {
            canvas.glyphs.addAll(run);
            lastShown = area;
        }
    }

    /** Whether text beyond the edge goes on from text that is shown, as a table or a line that is too long for the page does. */
    private boolean runsOffPage(Box area, float size) {
        return lastShown != null
                && !canvas.cropped
                && area.right() > canvas.page.left()
                && area.overlapY(lastShown) > -4 * size
                && (area.overlapX(canvas.page) > 0 || area.overlapX(lastShown) > -10 * size);
    }

    /** The lines of a scan are a little askew, so an angle close to a right angle counts as one. */
    private static int angle(float dx, float dy) {
        if (dy == 0 && dx >= 0) {
            return 0;
        }
        double degrees = Math.toDegrees(Math.atan2(dy, dx));
        long nearest = 90 * Math.round(degrees / 90);
        return Math.floorMod(Math.abs(degrees - nearest) < 4 ? nearest : Math.round(degrees), 360);
    }
}
