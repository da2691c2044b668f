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
     * @param featureShare the share of the features that each tree may use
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
            Tree tree = new Tree(IntStream.range(0, bins.length)
                    .filter(feature -> random.nextDouble() < settings.featureShare())
                    .toArray());
            tree.grow(0, sample(members));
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

    private final class Tree {
        private final int[] features;
        private final int[] splitFeature = new int[BoostedTrees.SPLITS];
        private final int[] splitBin = new int[BoostedTrees.SPLITS];
        private final int[] leaves = new int[BoostedTrees.LEAVES];

        Tree(int[] features) {
            this.features = features;
        }

        void grow(int node, int[] members) {
            double gradients = 0;
            double hessians = 0;
            for (int i : members) {
                gradients += gradient[i];
                hessians += hessian[i];
            }
            if (node >= BoostedTrees.SPLITS) {
                double step = settings.learningRate() * gradients / (hessians + settings.smoothing());
                leaves[node - BoostedTrees.SPLITS] = (int) Math.round(step / BoostedTrees.LEAF_UNIT);
                return;
            }
            chooseSplit(node, members, gradients, hessians);
            grow(2 * node + 1, onSide(node, members, 0));
            grow(2 * node + 2, onSide(node, members, 1));
        }

        private int[] onSide(int node, int[] members, int side) {
            int[] chosen = new int[members.length];
            int count = 0;
            for (int i : members) {
                chosen[count] = i;
                count += side(node, i) == side ? 1 : 0;
            }
            return Arrays.copyOf(chosen, count);
        }

        private void chooseSplit(int node, int[] members, double gradients, double hessians) {
            // Side by side, the members' values stay in the processor's cache from one feature to the next.
            float[] pairs = new float[2 * members.length];
            for (int m = 0; m < members.length; m++) {
                pairs[2 * m] = gradient[members[m]];
                pairs[2 * m + 1] = hessian[members[m]];
            }
            double bestGain = 0;
            for (int feature : features) {
                float[] histogram = histogram(bins[feature], members, pairs);
                double lowGradients = 0;
                double lowHessians = 0;
                for (int bin = 0; bin < thresholds[feature].length; bin++) {
                    lowGradients += histogram[2 * bin];
                    lowHessians += histogram[2 * bin + 1];
                    double gain =
                            gain(lowGradients, lowHessians) + gain(gradients - lowGradients, hessians - lowHessians);
                    if (gain > bestGain) {
                        bestGain = gain;
                        splitFeature[node] = feature;
                        splitBin[node] = bin;
                    }
                }
            }
        }

        /** 1 if the example is above the node's threshold, or else 0. */
        private int side(int node, int example) {
            return (splitBin[node] - bins[splitFeature[node]][example]) >>> 31;
        }

        int leafOf(int example) {
            int node = 0;
            for (int level = 0; level < BoostedTrees.DEPTH; level++) {
                node = 2 * node + 1 + side(node, example);
            }
            return leaves[node - BoostedTrees.SPLITS];
        }

        String toLine() {
            IntStream splits = IntStream.range(0, BoostedTrees.SPLITS)
                    .flatMap(node -> IntStream.of(splitFeature[node], thresholds[splitFeature[node]][splitBin[node]]));
            return IntStream.concat(splits, Arrays.stream(leaves))
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining(" "));
        }
    }

    private static float[] histogram(byte[] column, int[] members, float[] pairs) {
        float[] histogram = new float[2 * BINS];
        for (int m = 0; m < members.length; m++) {
            int bin = 2 * column[members[m]];
            histogram[bin] += pairs[2 * m];
            histogram[bin + 1] += pairs[2 * m + 1];
        }
        return histogram;
    }

    private double gain(double gradients, double hessians) {
        return gradients * gradients / (hessians + settings.smoothing());
    }
}
