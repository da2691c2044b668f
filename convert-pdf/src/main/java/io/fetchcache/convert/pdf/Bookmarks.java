package io.fetchcache.convert.pdf;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the block that a bookmark names, and makes it a heading of the bookmark's depth. */
final class Bookmarks {
    /** A page and its bookmark may differ in whether they number the title. */
    private static final Pattern NUMBER =
            Pattern.compile("(?:chapter|part|appendix|section|kapitel|chapitre|capítulo|第|付録)?(?:[a-z]?\\d*|[ivx]+)章?");

    private Bookmarks() {}

    static void markHeading(List<Block> page, Destinations.Destination bookmark) {
        String title = Text.key(bookmark.name());
        page.stream()
                .filter(block -> Headings.canBeHeading(block)
                        && (isSameTitle(title, Text.key(block.text())) || opensWith(bookmark, block)))
                .min(Comparator.comparingDouble(
                        block -> Float.isFinite(bookmark.y()) ? Math.abs(block.box.top() - bookmark.y()) : -block.size))
                .ifPresent(block -> block.makeHeading(bookmark.level()));
    }

    private static boolean isSameTitle(String a, String b) {
        String longer = a.length() > b.length() ? a : b;
        String shorter = a.length() > b.length() ? b : a;
        return !shorter.isEmpty()
                && longer.endsWith(shorter)
                && NUMBER.matcher(longer.substring(0, longer.length() - shorter.length()))
                        .matches();
    }

    /** A reference manual bookmarks an entry by the name that its title line starts with. */
    private static boolean opensWith(Destinations.Destination bookmark, Block block) {
        return block.lineCount <= 2
                && Math.abs(block.box.top() - bookmark.y()) < 5 * block.size
                && block.text().startsWith(bookmark.name() + " ")
                && !Text.endsSentence(block.text());
    }
}
