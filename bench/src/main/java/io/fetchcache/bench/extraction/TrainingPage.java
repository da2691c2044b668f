package io.fetchcache.bench.extraction;

import io.fetchcache.bench.extraction.Booster.Example;
import io.fetchcache.convert.html.content.Candidates;
import io.fetchcache.convert.html.content.Forest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A labelled page with its blocks, as examples for the two rounds of scoring. */
final class TrainingPage {
    /** Keeps the blocks of a page with very little main text from outweighing whole other pages. */
    private static final int SMOOTHING_WORDS = 300;
    /** A stray "Share" or a missing name bothers a reader more than its one word says. */
    private static final int WORDS_PER_BLOCK = 2;

    private static final float MOST_WEIGHT = 0.25f;
    private static final float WEIGHT_OF_SHORTENED = 0.5f;
    private static final int SHORTEST_ARTICLE = 60;
    private static final int LONGEST_SHORT_ARTICLE = 300;

    final LabelledPage source;
    final List<Example> firstExamples = new ArrayList<>();
    final List<Example> secondExamples = new ArrayList<>();
    private final Candidates candidates;
    private final Alignment alignment;
    private final float pageWeight;
    private float[] firstScores = {};

    TrainingPage(LabelledPage source) {
        this(source, Jsoup.parse(source.html(), source.url()), source.mainText(), 1);
    }

    private TrainingPage(LabelledPage source, Document page, String mainText, float pageWeight) {
        this.source = source;
        this.pageWeight = pageWeight;
        candidates = new Candidates(page);
        alignment = new Alignment(
                IntStream.range(0, candidates.count())
                        .mapToObj(candidates::text)
                        .toList(),
                mainText);
        candidates.firstRound(collectInto(firstExamples));
    }

    boolean isLongArticle() {
        return source.type().equals("article") && alignment.wantedWords > LONGEST_SHORT_ARTICLE;
    }

    /** This page with only the start of its main text. It teaches that the longest prose need not be the content. */
    TrainingPage shortened() {
        int wordsLeft = new Random(source.mainText().hashCode()).nextInt(SHORTEST_ARTICLE, LONGEST_SHORT_ARTICLE);
        boolean[] kept = new boolean[candidates.count()];
        StringBuilder mainText = new StringBuilder();
        for (int block = 0; block < kept.length; block++) {
            boolean content = 2 * alignment.matched[block] > alignment.words[block];
            kept[block] = !content || wordsLeft > 0;
            if (content && kept[block]) {
                wordsLeft -= alignment.words[block];
                mainText.append(candidates.text(block));
            }
        }
        Document page = Jsoup.parse(source.html(), source.url());
        new Candidates(page).keep(kept);
        return new TrainingPage(source, page, mainText.toString(), WEIGHT_OF_SHORTENED);
    }

    /** The forest must not have been trained on this page, or the second round would learn to trust it too much. */
    void scoreFirstRound(Forest forest) {
        firstScores = candidates.firstRound(forest);
        candidates.secondRound(firstScores, collectInto(secondExamples));
    }

    /** Changes the parsed page, so it comes last. */
    Element select(Forest secondRound) {
        return candidates.keep(candidates.choose(candidates.secondRound(firstScores, secondRound)));
    }

    /** A block weighs what it would change in its page's F1. A page whose main text is not in its HTML teaches nothing. */
    private Candidates.Scorer collectInto(List<Example> examples) {
        boolean aligned = 2 * Arrays.stream(alignment.matched).sum() > alignment.wantedWords;
        return (block, features, length) -> {
            float words = alignment.words[block];
            if (aligned && words > 0) {
                float weight =
                        Math.min((words + WORDS_PER_BLOCK) / (alignment.wantedWords + SMOOTHING_WORDS), MOST_WEIGHT);
                examples.add(new Example(
                        Arrays.copyOf(features, length), alignment.matched[block] / words, pageWeight * weight));
            }
            return 0;
        };
    }
}
