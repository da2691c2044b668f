package io.fetchcache.convert.html.content;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * Boosted decision trees that give a block's chance of being content. Immutable. Public for the trainer, and no
 * stable API.
 *
 * <p>A tree is one line of whole numbers: the feature and threshold of each split, level by level, then each leaf's
 * log-odds in thousandths. All trees are complete and equally deep, so scoring takes no branch.
 */
public final class Forest implements Candidates.Scorer {
    public static final String FIRST_ROUND_FILE = "first-round.txt";
    public static final String SECOND_ROUND_FILE = "second-round.txt";
    public static final int DEPTH = 5;
    public static final int LEAVES = 1 << DEPTH;
    public static final int SPLITS = LEAVES - 1;
    public static final float LEAF_UNIT = 0.001f;
    private static final int TREE_LENGTH = 2 * SPLITS + LEAVES;

    private final int[] numbers;

    /** @throws IllegalArgumentException if a line is no tree */
    public Forest(List<String> trees) {
        numbers = new int[trees.size() * TREE_LENGTH];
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
    }

    static Forest load(String resource) {
        try (InputStream in = Objects.requireNonNull(Forest.class.getResourceAsStream(resource), resource)) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return new Forest(text.lines().filter(line -> !line.startsWith("#")).toList());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + resource, e);
        }
    }

    /** From 0 to 1. */
    @Override
    public float score(int block, int[] features, int length) {
        int sum = 0;
        for (int tree = 0; tree < numbers.length; tree += TREE_LENGTH) {
            int node = 0;
            for (int level = 0; level < DEPTH; level++) {
                int split = tree + 2 * node;
                int above = (numbers[split + 1] - features[numbers[split]]) >>> 31;
                node = 2 * node + 1 + above;
            }
            sum += numbers[tree + SPLITS + node];
        }
        return (float) (1 / (1 + StrictMath.exp(-sum * LEAF_UNIT)));
    }
}
