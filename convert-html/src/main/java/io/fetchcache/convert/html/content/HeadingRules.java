package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;

/** Makes headings follow what they introduce, so that no section lacks its heading and no heading its section. */
final class HeadingRules {
    private static final int MAX_EDIT_LINK_SIZE = 15;
    private static final float MIN_SCORE = 0.05f;
    private static final int LEVELS = 6;

    private HeadingRules() {}

    /** Goes backwards, so that a heading brings in the one above it. */
    static void keepAboveKeptText(PageLayout layout, Scores scores, boolean[] kept) {
        List<TextBlock> blocks = layout.blocks;
        for (int i = kept.length - 2; i >= 0; i--) {
            TextBlock block = blocks.get(i);
            if (block.isHeading() && i != layout.title && scores.of(i) >= MIN_SCORE) {
                int next = i + 2 < kept.length && !kept[i + 1] && isEditLink(blocks.get(i + 1)) ? i + 2 : i + 1;
                TextBlock introduced = blocks.get(next);
                boolean below = !introduced.isHeading() || introduced.headingLevel() > block.headingLevel();
                kept[i] |= kept[next] && below && block.isUnmarkedIn(introduced.subtree);
            }
        }
    }

    private static boolean isEditLink(TextBlock block) {
        return block.size < MAX_EDIT_LINK_SIZE && !block.isHeading();
    }

    /** Drops a heading such as "Related stories" when the section below it has text, and all of that was dropped. */
    static void dropAboveDroppedText(PageLayout layout, boolean[] kept) {
        // The nearest kept block after this one, and for each level the nearest heading that ends a section of it.
        int nextKept = kept.length;
        int[] sectionEnd = new int[LEVELS + 1];
        Arrays.fill(sectionEnd, kept.length);
        for (int i = kept.length - 1; i >= 0; i--) {
            int level = layout.blocks.get(i).headingLevel();
            if (level > 0) {
                boolean emptied = sectionEnd[level] > i + 1 && nextKept >= sectionEnd[level];
                kept[i] &= !emptied || i == layout.title || layout.blocks.get(i).proseSize() > 0;
                Arrays.fill(sectionEnd, level, sectionEnd.length, i);
            }
            nextKept = kept[i] ? i : nextKept;
        }
    }
}
