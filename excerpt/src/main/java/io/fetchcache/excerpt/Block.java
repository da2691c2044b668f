package io.fetchcache.excerpt;

/**
 * Whole lines of a document that belong together, such as a paragraph or a table row.
 *
 * @param indent the columns of white space ahead of it, which show the list item that it is part of
 */
record Block(Type type, int start, int end, int indent) {
    enum Type {
        HEADING,
        /** Text that is all bold, as the term of a definition list is. */
        TERM,
        PARAGRAPH,
        /** The first paragraph of a list item. */
        LIST_ITEM,
        /** A table's first row and the rule under it. */
        TABLE_HEADER,
        TABLE_ROW,
        /** Fenced code, with its fences. */
        CODE
    }

    boolean isTitle() {
        return type == Type.HEADING || type == Type.TERM;
    }

    /** Whether it means little without the block after it. */
    boolean introducesNext() {
        return isTitle() || type == Type.TABLE_HEADER;
    }

    Block as(Type other) {
        return new Block(other, start, end, indent);
    }

    Range range() {
        return new Range(start, end);
    }
}
