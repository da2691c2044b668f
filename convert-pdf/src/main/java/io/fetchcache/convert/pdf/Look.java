package io.fetchcache.convert.pdf;

import java.util.Comparator;

/** The size and weight of a block's type, which headings of one level have in common. */
record Look(int halfPoints, boolean bold, boolean italic) {
    static final Comparator<Look> MOST_PROMINENT_FIRST = Comparator.comparingInt(Look::halfPoints)
            .thenComparing(Look::bold)
            .reversed()
            .thenComparing(Look::italic);

    static Look of(Block block) {
        return new Look(
                Math.round(2 * block.size), block.bold, block.ink.style().italic());
    }
}
