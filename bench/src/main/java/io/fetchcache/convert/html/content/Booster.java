package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gradient boosting with logistic loss. Seeded, so the same examples give the same trees. */
final class Booster {
    private static final int BINS = 32;
    private static final int EXAMPLES_PER_TREE = 8000;
    private static final int QUANTILE_SAMPLE = 4000;

    /** @param label the share of the block that is content */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
    record Example(int[] features, float label, float weight) {}

    /**
     * @param featureShare the share of the features that each level of a tree may choose from
     * @param smoothing shrinks the leaves that few pages support; a page's examples weigh about 1 together
     */
    record Settings(int trees, double learningRate, double featureShare, double smoothing) {}

    private final Settings settings;
    private final Random random = new Random(1);
    private final int[][] thresholds;
    /** By feature and example, the number of that feature's thresholds that the value is above. */
    private final byte[][] bins;

    private final float[] labels;
    private final float[] weights;
    private final float[] logOdds;
    private final float[] gradient;
    private final float[] hessian;

    Booster(List<Example> examples, Settings settings) {
        this.settings = settings;
        int count = examples.size();
        thresholds = new int[examples.get(0).features().length][];
        Arrays.setAll(thresholds, feature -> quantiles(examples, feature));
        bins = new byte[thresholds.length][count];
        labels = new float[count];
        weights = new float[count];
        for (int i = 0; i < count; i++) {
            Example example = examples.get(i);
            labels[i] = example.label();
            weights[i] = example.weight();
            for (int feature = 0; feature < bins.length; feature++) {
                int found = Arrays.binarySearch(thresholds[feature], example.features()[feature]);
                bins[feature][i] = (byte) (found < 0 ? -found - 1 : found);
            }
        }
        logOdds = new float[count];
        gradient = new float[count];
        hessian = new float[count];
    }

    /** Trains on the examples at the given indexes, and returns the trees in the form that {@link BoostedTrees} reads. */
    String train(IntPredicate included) {
        int[] members = IntStream.range(0, labels.length).filter(included).toArray();
        Arrays.fill(logOdds, 0);
        StringJoiner lines = new StringJoiner("\n");
        for (int round = 0; round < settings.trees(); round++) {
            Tree tree = new Tree(sample(members));
            for (int i : members) {
                logOdds[i] += tree.leafOf(i) * BoostedTrees.LEAF_UNIT;
            }
            lines.add(tree.toLine());
        }
        return lines.toString();
    }

    /** Quantiles of the values above the least and below the greatest, which would otherwise take most of the bins. */
    private int[] quantiles(List<Example> examples, int feature) {
        int[] values = random.ints(QUANTILE_SAMPLE, 0, examples.size())
                .map(i -> examples.get(i).features()[feature])
                .sorted()
                .toArray();
        int[] inner = Arrays.stream(values)
                .filter(value -> value > values[0] && value < values[values.length - 1])
                .toArray();
        return IntStream.range(0, BINS - 1)
                .map(bin -> bin == 0 || inner.length == 0 ? values[0] : inner[bin * (inner.length - 1) / (BINS - 2)])
                .distinct()
                .toArray();
    }

    /** Draws examples by how wrong they still are, and weighs them up to stand for those not drawn. */
    private int[] sample(int[] members) {
        double total = 0;
        for (int i : members) {
            float score = (float) (1 / (1 + Math.exp(-logOdds[i])));
            gradient[i] = weights[i] * (labels[i] - score);
            hessian[i] = weights[i] * score * (1 - score);
            total += Math.abs(gradient[i]) + hessian[i];
        }
        float scale = (float) (EXAMPLES_PER_TREE / total);
        IntStream.Builder drawn = IntStream.builder();
        // Systematic sampling: an example is drawn each time that the chances so far pass a whole number.
        float due = random.nextFloat();
        for (int i : members) {
            float chance = Math.min(1, scale * (Math.abs(gradient[i]) + hessian[i]));
            due += chance;
            if (due >= 1) {
                due--;
                gradient[i] /= chance;
                hessian[i] /= chance;
                drawn.add(i);
            }
        }
        return drawn.build().toArray();
    }

    /** One tree, grown level by level on a sample of the examples. */
    private final class Tree {
        private final int[] splitFeature = new int[BoostedTrees.DEPTH];
        private final int[] splitBin = new int[BoostedTrees.DEPTH];
        private final int[] leaves = new int[BoostedTrees.LEAVES];
        private final int[] members;
        /** By member: its node on the current level, and its gradient and hessian side by side. */
        private final int[] nodes;

        private final float[] pairs;

        Tree(int[] members) {
            this.members = members;
            nodes = new int[members.length];
            pairs = new float[2 * members.length];
            for (int m = 0; m < members.length; m++) {
                pairs[2 * m] = gradient[members[m]];
                pairs[2 * m + 1] = hessian[members[m]];
            }
            for (int level = 0; level < BoostedTrees.DEPTH; level++) {
                chooseSplit(level);
                for (int m = 0; m < members.length; m++) {
                    nodes[m] = 2 * nodes[m] + side(level, members[m]);
                }
            }
            float[] totals = totals(leaves.length);
            for (int leaf = 0; leaf < leaves.length; leaf++) {
                double step =
                        settings.learningRate() * totals[2 * leaf] / (totals[2 * leaf + 1] + settings.smoothing());
                leaves[leaf] = (int) Math.round(step / BoostedTrees.LEAF_UNIT);
            }
        }

        private void chooseSplit(int level) {
            int count = 1 << level;
            float[] totals = totals(count);
            double bestGain = 0;
            for (int feature = 0; feature < bins.length; feature++) {
                if (random.nextDouble() >= settings.featureShare()) {
                    continue;
                }
                float[] below = histogram(bins[feature], count);
                for (int bin = 0; bin < thresholds[feature].length; bin++) {
                    double gain = 0;
                    for (int node = 0; node < count; node++) {
                        int cell = 2 * (bin * count + node);
                        gain += gain(below[cell], below[cell + 1])
                                + gain(totals[2 * node] - below[cell], totals[2 * node + 1] - below[cell + 1]);
                    }
                    if (gain > bestGain) {
                        bestGain = gain;
                        splitFeature[level] = feature;
                        splitBin[level] = bin;
                    }
                }
            }
        }

        /** The gradient and hessian of each node. */
        private float[] totals(int count) {
            float[] totals = new float[2 * count];
            for (int m = 0; m < members.length; m++) {
                totals[2 * nodes[m]] += pairs[2 * m];
                totals[2 * nodes[m] + 1] += pairs[2 * m + 1];
            }
            return totals;
        }

        /** For each bin and node, the gradient and hessian of the members in that bin or a lower one. */
        private float[] histogram(byte[] column, int count) {
            float[] histogram = new float[2 * BINS * count];
            for (int m = 0; m < members.length; m++) {
                int cell = 2 * (column[members[m]] * count + nodes[m]);
                histogram[cell] += pairs[2 * m];
                histogram[cell + 1] += pairs[2 * m + 1];
            }
            for (int cell = 2 * count; cell < histogram.length; cell++) {
                histogram[cell] += histogram[cell - 2 * count];
            }
            return histogram;
        }

        /** 1 if the example is above the level's threshold, or else 0. */
        private int side(int level, int example) {
            return (splitBin[level] - bins[splitFeature[level]][example]) >>> 31;
        }

        int leafOf(int example) {
            int leaf = 0;
            for (int level = 0; level < BoostedTrees.DEPTH; level++) {
                leaf = 2 * leaf + side(level, example);
            }
            return leaves[leaf];
        }

        String toLine() {
            IntStream splits = IntStream.range(0, BoostedTrees.DEPTH)
                    .flatMap(level ->
                            IntStream.of(splitFeature[level], thresholds[splitFeature[level]][splitBin[level]]));
            return IntStream.concat(splits, Arrays.stream(leaves))
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining(" "));
        }
    }

    private double gain(double gradients, double hessians) {
        return gradients * gradients / (hessians + settings.smoothing());
    }
}
