package io.fetchcache.convert.pdf;

import java.util.List;
import java.util.function.Function;

/** An upright rectangle, in points. As everywhere in this package, y grows downwards. */
record Box(float left, float top, float right, float bottom) {

    static Box between(float x1, float y1, float x2, float y2) {
        return new Box(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
    }

    /** The smallest box that holds all of {@code items}, of which there must be at least one. */
    static <T> Box around(List<T> items, Function<T, Box> box) {
        Box all = box.apply(items.get(0));
        for (T item : items) {
            all = all.union(box.apply(item));
        }
        return all;
    }

    float width() {
        return right - left;
    }

    float height() {
        return bottom - top;
    }

    float centerX() {
        return (left + right) / 2;
    }

    float centerY() {
        return (top + bottom) / 2;
    }

    /** The width that the two share. It is negative if there is a gap between them. */
    float overlapX(Box other) {
        return Math.min(right, other.right) - Math.max(left, other.left);
    }

    float overlapY(Box other) {
        return Math.min(bottom, other.bottom) - Math.max(top, other.top);
    }

    boolean touches(Box other) {
        return overlapX(other) >= 0 && overlapY(other) >= 0;
    }

    boolean contains(float x, float y) {
        return x >= left && x <= right && y >= top && y <= bottom;
    }

    boolean contains(Box other) {
        return contains(other.left, other.top) && contains(other.right, other.bottom);
    }

    boolean containsCenterOf(Box other) {
        return contains(other.centerX(), other.centerY());
    }

    Box union(Box other) {
        return new Box(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    /** What the two share. If that is nothing, the result has a negative width or height and touches no box. */
    Box intersection(Box other) {
        return new Box(
                Math.max(left, other.left),
                Math.max(top, other.top),
                Math.min(right, other.right),
                Math.min(bottom, other.bottom));
    }

    Box grownBy(float margin) {
        return new Box(left - margin, top - margin, right + margin, bottom + margin);
    }
}
