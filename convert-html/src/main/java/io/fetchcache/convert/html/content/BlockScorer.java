package io.fetchcache.convert.html.content;

import io.fetchcache.convert.ConversionBudget;

/** Scores the blocks of one page in two rounds. The trainer collects its examples here too. Not thread-safe. */
final class BlockScorer {
    /** A block that scores less in the first round is not looked at again. Most menu items end here. */
    private static final float MIN_SCORE_FOR_SECOND_ROUND = 0.03f;

    /** Gives one block's chance of being content. The vector is reused afterwards. */
    @FunctionalInterface
    interface Classifier {
        float score(int block, FeatureVector features);
    }

    private final PageLayout layout;
    private final PageType.Chances types;
    private final FeatureVector vector;
    private final ConversionBudget budget;
    private final LayoutFeatures layoutFeatures;

    BlockScorer(PageLayout layout, PageType.Chances types, FeatureVector vector, ConversionBudget budget) {
        this.layout = layout;
        this.types = types;
        this.vector = vector;
        this.budget = budget;
        layoutFeatures = new LayoutFeatures(layout, types);
    }

    /** Scores every block by the page's layout. */
    float[] firstRound(Classifier classifier) {
        float[] scores = new float[layout.blocks.size()];
        for (int i = 0; i < scores.length; i++) {
            describeLayout(i);
            scores[i] = classifier.score(i, vector);
        }
        return scores;
    }

    /** Scores the blocks again, now knowing the first scores of those around each one. */
    float[] secondRound(float[] firstScores, Classifier classifier) {
        ContextFeatures context = new ContextFeatures(layout, new Scores(layout, types, firstScores));
        float[] scores = firstScores.clone();
        for (int i = 0; i < scores.length; i++) {
            if (firstScores[i] >= MIN_SCORE_FOR_SECOND_ROUND) {
                describeLayout(i);
                context.describe(i, vector);
                scores[i] = classifier.score(i, vector);
            }
        }
        return scores;
    }

    private void describeLayout(int block) {
        budget.checkpoint();
        vector.restart();
        layoutFeatures.describe(block, vector);
    }
}
