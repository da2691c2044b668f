package io.fetchcache.convert.pdf;

/** A PDF transformation matrix, which maps (x, y) to (ax + cy + e, bx + dy + f). */
record Transform(float a, float b, float c, float d, float e, float f) {
    static final Transform IDENTITY = new Transform(1, 0, 0, 1, 0, 0);
    /** From PDF's coordinates, in which y grows upwards, to ours. */
    static final Transform FLIP = new Transform(1, 0, 0, -1, 0, 0);

    static Transform of(float[] six) {
        return six.length < 6 ? IDENTITY : new Transform(six[0], six[1], six[2], six[3], six[4], six[5]);
    }

    /** Turns the page so that text which runs at {@code degrees} runs from left to right. */
    static Transform upright(int degrees) {
        float cos = (float) Math.cos(Math.toRadians(degrees));
        float sin = (float) Math.sin(Math.toRadians(degrees));
        return new Transform(cos, -sin, sin, cos, 0, 0);
    }

    Transform then(Transform next) {
        return new Transform(
                a * next.a + b * next.c,
                a * next.b + b * next.d,
                c * next.a + d * next.c,
                c * next.b + d * next.d,
                next.x(e, f),
                next.y(e, f));
    }

    /** The same matrix with its origin at what was (x, y). */
    Transform movedTo(float x, float y) {
        return new Transform(a, b, c, d, x(x, y), y(x, y));
    }

    float x(float x, float y) {
        return a * x + c * y + e;
    }

    float y(float x, float y) {
        return b * x + d * y + f;
    }

    /** The smallest upright box around the image of {@code box}. */
    Box apply(Box box) {
        return diagonal(box.left(), box.top(), box.right(), box.bottom())
                .union(diagonal(box.left(), box.bottom(), box.right(), box.top()));
    }

    private Box diagonal(float x1, float y1, float x2, float y2) {
        return Box.between(x(x1, y1), y(x1, y1), x(x2, y2), y(x2, y2));
    }
}
