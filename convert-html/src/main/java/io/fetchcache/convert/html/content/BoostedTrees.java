package io.fetchcache.convert.html.content;

import java.util.List;

/**
 * Gradient-boosted decision trees, which turn features into a chance. Immutable.
 *
 * <p>The trees are oblivious: all the nodes of a level ask the same question, so the answers are the bits of a leaf's
 * number and scoring takes no branch. A tree is one line of whole numbers: the feature and threshold of each level, then
 * each leaf's log-odds in thousandths.
 */
final class BoostedTrees {
    static final int DEPTH = 6;
    static final int LEAVES = 1 << DEPTH;

    static final float LEAF_UNIT = 0.001f;
    private static final int TREE_LENGTH = 2 * DEPTH + LEAVES;

    private final int[] numbers;

    private BoostedTrees(int[] numbers) {
        this.numbers = numbers;
    }

    /**
     * Reads one tree from each line that does not begin with {@code #}.
     *
     * @throws IllegalArgumentException if a line is no tree
     */
    static BoostedTrees parse(String text) {
        List<String> trees = text.lines().filter(line -> !line.startsWith("#")).toList();
        int[] numbers = new int[trees.size() * TREE_LENGTH];
        int next = 0;
        for (String tree : trees) {
            String[] fields = tree.split(" ", -1);
            if (fields.length != TREE_LENGTH) {
                throw new IllegalArgumentException("A tree has " + TREE_LENGTH + " numbers, not " + fields.length);
            }
            for (String field : fields) {
                numbers[next++] = Integer.parseInt(field);
            }
        }
        return new BoostedTrees(numbers);
    }

    /** From 0 to 1. */
    float score(FeatureVector vector) {
        int[] features = vector.values;
        int sum = 0;
        for (int tree = 0; tree < numbers.length; tree += TREE_LENGTH) {
            int leaf = 0;
            for (int level = 0; level < DEPTH; level++) {
                int split = tree + 2 * level;
                int above = (numbers[split + 1] - features[numbers[split]]) >>> 31;
                leaf = 2 * leaf + above;
            }
            sum += numbers[tree + 2 * DEPTH + leaf];
        }
        return (float) (1 / (1 + StrictMath.exp(-sum * LEAF_UNIT)));
    }
}
