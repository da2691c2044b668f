package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the path operators of a content stream, and notes on the canvas the lines and areas that they paint. */
final class PathPainter {
    /** A segment that strays less than this, in points, is level or upright. */
    private static final float TOLERANCE = 0.6f;

    private final Canvas canvas;
    private final MarkedContent marks;
    private final List<Box> segments = new ArrayList<>();
    /** The bounds of each subpath that has only level and upright sides. */
    private final List<Box> rectangles = new ArrayList<>();

    private @Nullable Box bounds;
    private @Nullable Box subpath;
    private boolean subpathCurved;
    private boolean curved;
    private boolean clips;
    private float x;
    private float y;
    private float startX;
    private float startY;

    PathPainter(Canvas canvas, MarkedContent marks) {
        this.marks = marks;
        this.canvas = canvas;
    }

    /** Carries out {@code operator} if it is a path operator. */
    void run(String operator, ContentLexer operands, GraphicsState state) {
        Transform matrix = state.matrix;
        switch (operator) {
            case "m" -> moveTo(matrix, operands.number(0), operands.number(1));
            case "l" -> lineTo(matrix, operands.number(0), operands.number(1));
            case "c", "v", "y" -> curveThrough(matrix, operands);
            case "h" -> segmentTo(startX, startY);
            case "re" ->
                rectangle(matrix, operands.number(0), operands.number(1), operands.number(2), operands.number(3));
            case "w" -> state.lineWidth = operands.number(0);
            case "W", "W*" -> clips = true;
            case "S" -> paint(state, true, false);
            case "f", "F", "f*" -> paint(state, false, true);
            case "B", "B*" -> paint(state, true, true);
            case "s", "b", "b*" -> {
                segmentTo(startX, startY);
                paint(state, true, !operator.equals("s"));
            }
            case "n" -> paint(state, false, false);
            default -> {}
        }
    }

    private void rectangle(Transform matrix, float left, float bottom, float width, float height) {
        moveTo(matrix, left, bottom);
        lineTo(matrix, left + width, bottom);
        lineTo(matrix, left + width, bottom + height);
        lineTo(matrix, left, bottom + height);
        segmentTo(startX, startY);
    }

    private void moveTo(Transform matrix, float toX, float toY) {
        endSubpath();
        x = matrix.x(toX, toY);
        y = matrix.y(toX, toY);
        startX = x;
        startY = y;
    }

    private void lineTo(Transform matrix, float toX, float toY) {
        segmentTo(matrix.x(toX, toY), matrix.y(toX, toY));
    }

    private void segmentTo(float toX, float toY) {
        Box segment = extendTo(toX, toY);
        if (Math.min(segment.width(), segment.height()) < TOLERANCE) {
            Canvas.add(segments, segment);
        } else {
            subpathCurved = true;
        }
    }

    private void curveThrough(Transform matrix, ContentLexer points) {
        for (int i = 0; i + 1 < points.count(); i += 2) {
            extendTo(
                    matrix.x(points.number(i), points.number(i + 1)), matrix.y(points.number(i), points.number(i + 1)));
        }
        subpathCurved = true;
    }

    private Box extendTo(float toX, float toY) {
        Box segment = Box.between(x, y, toX, toY);
        subpath = subpath == null ? segment : subpath.union(segment);
        x = toX;
        y = toY;
        return segment;
    }

    private void endSubpath() {
        if (subpath != null) {
            bounds = bounds == null ? subpath : bounds.union(subpath);
            // Borders are often drawn as thin shapes with mitred or rounded ends.
            if (subpathCurved && Math.min(subpath.width(), subpath.height()) > Rules.MAX_THICKNESS) {
                curved = true;
            } else {
                Canvas.add(rectangles, subpath);
            }
        }
        subpath = null;
        subpathCurved = false;
    }

    private void paint(GraphicsState state, boolean stroked, boolean filled) {
        endSubpath();
        if (bounds != null && bounds.touches(state.clip)) {
            if (stroked) {
                segments.stream()
                        .filter(state.clip.grownBy(1)::touches)
                        .forEach(line -> Canvas.add(canvas.strokes, line.intersection(state.clip.grownBy(1))));
            }
            float thickness = state.lineWidth * (float) Math.hypot(state.matrix.a(), state.matrix.b());
            if (stroked && thickness > Rules.MAX_THICKNESS) {
                canvas.addBackground(bounds.grownBy(thickness / 2));
            }
            if (filled && state.fillAlpha > 0) {
                fill(bounds, state);
            }
            if (curved && (stroked || filled)) {
                Canvas.add(canvas.curves, bounds);
            }
        }
        if (clips && bounds != null) {
            state.clip = state.clip.intersection(bounds);
            state.mayShowThrough |= !isOneRectangle();
        }
        segments.clear();
        rectangles.clear();
        bounds = null;
        curved = false;
        clips = false;
    }

    private void fill(Box area, GraphicsState state) {
        for (Box rectangle : rectangles) {
            if (!curved && rectangle.touches(state.clip)) {
                Canvas.add(canvas.fills, new Canvas.Fill(rectangle.intersection(state.clip), state.fillColor));
            }
        }
        if (!Canvas.isWhite(state.fillColor)) {
            canvas.addBackground(area);
        }
        if (isOneRectangle() && state.fillIsOpaque() && !marks.isHidden()) {
            canvas.addCover(area.intersection(state.clip));
        }
    }

    /** A frame or an L has more sides. A fifth, of no length, may close the path. */
    private boolean isOneRectangle() {
        return !curved && rectangles.size() == 1 && segments.size() <= 5;
    }
}
