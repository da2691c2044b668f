package io.fetchcache.convert.html.content;

/**
 * Measures how many of a block's long words also occur in the page's likely content. A paragraph of the story shares
 * its words with the others; a cookie notice or an author's biography does not, in any language that has spaces.
 */
final class TopicOverlap {
    private final PrefixSums words;
    private final PrefixSums shared;

    TopicOverlap(PageLayout layout, Scores scores) {
        WordList list = layout.tree.words;
        float[] occurrences = new float[WordList.HASHES];
        int count = layout.blocks.size();
        for (int i = 0; i < count; i++) {
            add(layout.blocks.get(i), i == layout.title ? 1 : scores.of(i), list, occurrences);
        }
        words = layout.sum(block -> block.endWord - block.firstWord);
        shared = new PrefixSums(count, i -> {
            TextBlock block = layout.blocks.get(i);
            float weight = i == layout.title ? 1 : scores.of(i);
            // A block's own words are taken out while it is measured.
            add(block, -weight, list, occurrences);
            float found = 0;
            for (int word = block.firstWord; word < block.endWord; word++) {
                float elsewhere = occurrences[list.get(word)];
                found += elsewhere < 1 ? elsewhere : 1;
            }
            add(block, weight, list, occurrences);
            return (long) (Scores.CERTAIN * found);
        });
    }

    private static void add(TextBlock block, float weight, WordList list, float[] occurrences) {
        for (int word = block.firstWord; word < block.endWord; word++) {
            occurrences[list.get(word)] += weight;
        }
    }

    /** The shared words of a range of blocks, as a percentage of the share over the whole page; -1 if it has none. */
    long between(int from, int to) {
        long count = words.between(from, to);
        return count == 0
                ? -1
                : (long) (100f * shared.between(from, to) / count * words.total() / (shared.total() + 1));
    }
}
