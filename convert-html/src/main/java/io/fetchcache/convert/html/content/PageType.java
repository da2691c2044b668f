package io.fetchcache.convert.html.content;

import java.util.List;

/** The types of page that differ in what counts as their content. A page may be of none, as a landing page is. */
enum PageType {
    /** A page of a manual. Its links, signatures and repeated short blocks are content. */
    REFERENCE,
    /** Its comments and its links to other stories are not content. */
    ARTICLE,
    /** A forum's thread, or a question with its answers. The comments are the content. */
    DISCUSSION,
    /** A list of products or of other pages. */
    LISTING,
    PRODUCT;

    static final PageType[] ALL = values();

    /** The chance that one page is of each type, in the order of the types. */
    record Chances(List<Float> values) {
        @SuppressWarnings("EnumOrdinal") // The model's test notices a change of order.
        float of(PageType type) {
            return values.get(type.ordinal());
        }
    }
}
