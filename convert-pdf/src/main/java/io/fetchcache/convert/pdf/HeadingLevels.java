package io.fetchcache.convert.pdf;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a level to the headings that no bookmark or tag names. */
final class HeadingLevels {
    private static final Pattern NUMBERED =
            Pattern.compile("(?:(?:\\d{1,2}|[A-Z])((?:\\.\\d{1,2})*)\\.?|[IVX]{1,5}\\.) +\\P{Ll}");

    private HeadingLevels() {}

    static boolean isNumbered(String title) {
        return NUMBERED.matcher(title).lookingAt();
    }

    /** @param headings all of a document's, in order; those that need a level have 0 */
    static void assign(List<Block> headings) {
        Map<Look, Map<Integer, Integer>> declaredLevels = new HashMap<>();
        Map<Look, Integer> shallowest = new HashMap<>();
        for (Block heading : headings) {
            if (heading.level > 0) {
                declaredLevels
                        .computeIfAbsent(Look.of(heading), look -> new HashMap<>())
                        .merge(heading.level, 1, Integer::sum);
            } else if (depth(heading) >= 0) {
                shallowest.merge(Look.of(heading), depth(heading), Math::min);
            }
        }
        Map<Look, Integer> levels = levelsByLook(headings, declaredLevels);
        Block declared = null;
        for (Block heading : headings) {
            if (heading.level > 0) {
                declared = heading;
                continue;
            }
            Look look = Look.of(heading);
            int level = levels.getOrDefault(look, 1) + Math.max(0, depth(heading) - shallowest.getOrDefault(look, 0));
            // What the bookmarks or tags leave out is a part of the section that they last named.
            if (declared != null && !declaredLevels.containsKey(look) && heading.size < 1.1f * declared.size) {
                level = Math.max(level, declared.level + 1);
            }
            heading.makeHeading(level);
        }
    }

    /** A look takes the level that is most often declared for it, or else comes below all more prominent ones. */
    private static Map<Look, Integer> levelsByLook(
            List<Block> headings, Map<Look, Map<Integer, Integer>> declaredLevels) {
        Map<Look, Integer> counts = new TreeMap<>(Look.MOST_PROMINENT_FIRST);
        headings.forEach(heading -> counts.merge(Look.of(heading), 1, Integer::sum));
        Map<Look, Integer> levels = new HashMap<>();
        int deepest = 0;
        for (Map.Entry<Look, Integer> look : counts.entrySet()) {
            Map<Integer, Integer> declared = declaredLevels.get(look.getKey());
            int level = declared == null
                    ? deepest + 1
                    : Collections.max(declared.entrySet(), Map.Entry.comparingByValue())
                            .getKey();
            levels.put(look.getKey(), level);
            // The many sizes of a title page, each used once, must not use up the levels.
            if (declared != null || deepest == 0 || look.getValue() > 1) {
                deepest = Math.max(deepest, level);
            }
        }
        return levels;
    }

    /** The number of dots in a heading's number, or -1 if it has none. */
    private static int depth(Block heading) {
        Matcher number = NUMBERED.matcher(heading.text());
        return !number.lookingAt()
                ? -1
                : (int) Objects.toString(number.group(1), "")
                        .chars()
                        .filter(c -> c == '.')
                        .count();
    }
}
