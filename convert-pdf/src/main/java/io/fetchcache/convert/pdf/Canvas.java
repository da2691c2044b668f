package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What has been drawn on a page: its glyphs, and the shapes that tell tables and figures from running text. */
final class Canvas {
    /** A dense page has 10,000. */
    private static final int MAX_GLYPHS = 200_000;
    /** A page with more is a map or a chart, and the rest are not needed. */
    private static final int MAX_SHAPES = 30_000;

    private static final int MAX_BACKGROUNDS_SEARCHED = 2_000;
    private static final int MAX_DOTS = 100;
    private static final int BYTES_PER_GLYPH = 200;

    /** A filled rectangle. */
    record Fill(Box box, int color) {}

    final Box page;
    /** Whether the page was cut out of a larger one, so that what lies around it is meant not to be seen. */
    final boolean cropped;

    final List<Glyph> glyphs = new ArrayList<>();
    /** Stroked lines that are level or upright. */
    final List<Box> strokes = new ArrayList<>();

    final List<Fill> fills = new ArrayList<>();
    /** The bounds of paths with curves or slopes, which charts have and tables do not. */
    final List<Box> curves = new ArrayList<>();

    final List<Box> images = new ArrayList<>();

    private final List<Glyph> unpainted = new ArrayList<>();
    private final List<Box> backgrounds = new ArrayList<>();
    private final List<Box> stencils = new ArrayList<>();
    private final Covers covers = new Covers();
    private final ConversionBudget budget;
    private int glyphCount;
    private long charged;

    Canvas(Box page, boolean cropped, ConversionBudget budget) {
        this.cropped = cropped;
        this.page = page;
        this.budget = budget;
    }

    /** Charges the budget for glyphs that are about to be made. */
    void reserve(int count) {
        glyphCount += count;
        budget.requireAtMost(glyphCount, MAX_GLYPHS, "characters on one page");
        budget.allocate((long) count * BYTES_PER_GLYPH, "characters");
        charged += (long) count * BYTES_PER_GLYPH;
    }

    int glyphCount() {
        return glyphCount;
    }

    void release() {
        budget.release(charged);
        charged = 0;
    }

    static <T> void add(List<T> shapes, T shape) {
        if (shapes.size() < MAX_SHAPES) {
            shapes.add(shape);
        }
    }

    /** Notes an area in which white text can be seen. */
    void addBackground(Box area) {
        add(backgrounds, area);
    }

    boolean hasBackground(Box area) {
        return backgrounds.size() > MAX_BACKGROUNDS_SEARCHED
                || backgrounds.stream().anyMatch(area::touches);
    }

    /** Notes an area that is painted through a mask. Browsers draw letters with a gradient so, and add them as clear text. */
    void addStencil(Box area) {
        if (stencils.size() < MAX_BACKGROUNDS_SEARCHED) {
            stencils.add(area);
        }
    }

    boolean hasStencil(Box area) {
        return stencils.stream().anyMatch(stencil -> stencil.containsCenterOf(area));
    }

    /** Adds text that leaves no mark. It counts only if the page turns out to be a scan. */
    void addUnpainted(List<Glyph> run) {
        unpainted.addAll(run);
    }

    /** Notes a rectangle that hides what has been drawn under it so far. */
    void addCover(Box area) {
        covers.add(area, glyphs.size());
    }

    /** Settles which text counts, once the whole page is drawn. */
    void finish() {
        // Some scans have their recognised text under a white sheet and the picture.
        if (!isMostlyPicture()) {
            covers.erase(glyphs);
        }
        adoptTextLayer();
    }

    /** Takes the unpainted text as the page's own if it is the text layer of a scan, or of letters drawn as shapes. */
    private void adoptTextLayer() {
        if (unpainted.size() <= glyphs.size()) {
            return;
        }
        Glyph middle = unpainted.get(unpainted.size() / 2);
        Box place = Transform.upright(-middle.angle())
                .apply(new Box(middle.left(), middle.baseline() - middle.size(), middle.right(), middle.baseline()));
        if (isMostlyPicture() || Stream.concat(images.stream(), curves.stream()).anyMatch(place::touches)) {
            glyphs.addAll(0, unpainted);
        }
    }

    /** The small round or square shapes, unless there are so many that they are the points of a chart. */
    List<Box> dots() {
        List<Box> dots = Stream.concat(curves.stream(), fills.stream().map(Fill::box))
                .filter(box -> box.width() > 1.8f && box.width() < 8 && Math.abs(box.width() - box.height()) < 0.4f)
                .toList();
        return dots.size() > MAX_DOTS ? List.of() : dots;
    }

    boolean isMostlyPicture() {
        double covered = images.stream()
                .mapToDouble(image -> image.width() * image.height())
                .sum();
        return covered > 0.3 * page.width() * page.height();
    }

    static boolean isWhite(int color) {
        return (color & 0xFCFCFC) == 0xFCFCFC;
    }
}
