package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a tagged PDF says of a piece of text: the paragraph or heading that it belongs to, and the table cell.
 *
 * @param order the place of that paragraph in the order of reading, which also tells it from the others
 * @param headingLevel from 1 to 6, or 0 if it is no heading
 */
record Tag(
        int order, int headingLevel, boolean code, @Nullable Cell cell) {
    static final Tag NONE = new Tag(-1, 0, false, null);

    /** @param table the cells of all rows, by row */
    record Cell(Grid table, int row, int column, int rows, int columns, boolean header) {}

    /** A tagged table. It is one object for all its cells. */
    static final class Grid {
        final List<Cell> cells = new ArrayList<>();
        /** False if rows differ in width. Some writers leave out spans, and the cells' columns are then unknown. */
        boolean regular = true;
        /** The letters and digits of its first row, once that has been read. */
        String headerKey = "";
    }

    boolean isPresent() {
        return order >= 0;
    }
}
