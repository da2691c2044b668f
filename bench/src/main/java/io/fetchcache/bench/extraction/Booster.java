package io.fetchcache.bench.extraction;

import io.fetchcache.convert.html.content.Forest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gradient boosting with logistic loss. Seeded, so the same examples give the same trees. */
final class Booster {
    private static final int BINS = 32;
    private static final double LEARNING_RATE = 0.05;
    private static final double FEATURES_PER_TREE = 0.2;
    private static final int EXAMPLES_PER_TREE = 8000;
    /** Shrinks the leaves that few pages support. A page's examples weigh about 1 together. */
    private static final double SMOOTHING = 0.5;

    /** @param label the share of the block that is content */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
    record Example(int[] features, float label, float weight) {}

    private final List<Example> examples;
    private final int[][] thresholds;
    /** By feature and example, the number of that feature's thresholds that the value is above. */
    private final byte[][] bins;

    private final float[] logOdds;
    private final float[] gradient;
    private final float[] hessian;
    private final Random random = new Random(1);

    private Booster(List<Example> examples) {
        this.examples = examples;
        int features = examples.get(0).features().length;
        thresholds = new int[features][];
        Arrays.setAll(thresholds, this::quantiles);
        bins = new byte[features][examples.size()];
        for (int i = 0; i < examples.size(); i++) {
            int[] values = examples.get(i).features();
            for (int feature = 0; feature < features; feature++) {
                int found = Arrays.binarySearch(thresholds[feature], values[feature]);
                bins[feature][i] = (byte) (found < 0 ? -found - 1 : found);
            }
        }
        logOdds = new float[examples.size()];
        gradient = new float[examples.size()];
        hessian = new float[examples.size()];
    }

    /** Returns the trees in the form that {@link Forest} reads. */
    static List<String> train(List<Example> examples, int trees) {
        Booster booster = new Booster(examples);
        List<String> lines = new ArrayList<>();
        while (lines.size() < trees) {
            lines.add(booster.addTree());
        }
        return lines;
    }

    /** Quantiles of the values above the least and below the greatest, which would otherwise take most of the bins. */
    private int[] quantiles(int feature) {
        int[] values = random.ints(4000, 0, examples.size())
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

    private String addTree() {
        int[] features = IntStream.range(0, bins.length)
                .filter(feature -> random.nextDouble() < FEATURES_PER_TREE)
                .toArray();
        Tree tree = new Tree(features);
        tree.grow(0, sample());
        for (int i = 0; i < logOdds.length; i++) {
            logOdds[i] += tree.leafOf(i) * Forest.LEAF_UNIT;
        }
        return tree.toLine();
    }

    /** Draws examples by how wrong they still are, and weighs them up to stand for those not drawn. */
    private int[] sample() {
        double total = 0;
        for (int i = 0; i < logOdds.length; i++) {
            Example example = examples.get(i);
            float score = (float) (1 / (1 + StrictMath.exp(-logOdds[i])));
            gradient[i] = example.weight() * (example.label() - score);
            hessian[i] = example.weight() * score * (1 - score);
            total += Math.abs(gradient[i]) + hessian[i];
        }
        IntStream.Builder drawn = IntStream.builder();
        for (int i = 0; i < logOdds.length; i++) {
            float chance = (float) Math.min(1, EXAMPLES_PER_TREE * (Math.abs(gradient[i]) + hessian[i]) / total);
            if (random.nextFloat() < chance) {
                gradient[i] /= chance;
                hessian[i] /= chance;
                drawn.add(i);
            }
        }
        return drawn.build().toArray();
    }

    private final class Tree {
        private final int[] features;
        private final int[] splitFeature = new int[Forest.SPLITS];
        private final int[] splitBin = new int[Forest.SPLITS];
        private final int[] leaves = new int[Forest.LEAVES];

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
            if (node >= Forest.SPLITS) {
                double step = LEARNING_RATE * gradients / (hessians + SMOOTHING);
                leaves[node - Forest.SPLITS] = (int) Math.round(step / Forest.LEAF_UNIT);
                return;
            }
            chooseSplit(node, members, gradients, hessians);
            grow(
                    2 * node + 1,
                    Arrays.stream(members).filter(i -> !isAbove(node, i)).toArray());
            grow(
                    2 * node + 2,
                    Arrays.stream(members).filter(i -> isAbove(node, i)).toArray());
        }

        private void chooseSplit(int node, int[] members, double gradients, double hessians) {
            double bestGain = 0;
            for (int feature : features) {
                float[] histogram = new float[2 * BINS];
                byte[] column = bins[feature];
                for (int i : members) {
                    histogram[2 * column[i]] += gradient[i];
                    histogram[2 * column[i] + 1] += hessian[i];
                }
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

        private boolean isAbove(int node, int example) {
            return bins[splitFeature[node]][example] > splitBin[node];
        }

        int leafOf(int example) {
            int node = 0;
            while (node < Forest.SPLITS) {
                node = 2 * node + (isAbove(node, example) ? 2 : 1);
            }
            return leaves[node - Forest.SPLITS];
        }

        String toLine() {
            IntStream splits = IntStream.range(0, Forest.SPLITS)
                    .flatMap(node -> IntStream.of(splitFeature[node], thresholds[splitFeature[node]][splitBin[node]]));
            return IntStream.concat(splits, Arrays.stream(leaves))
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining(" "));
        }
    }

    private static double gain(double gradients, double hessians) {
        return gradients * gradients / (hessians + SMOOTHING);
    }
}
