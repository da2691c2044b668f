package io.fetchcache.excerpt;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Scores each sentence of a document for one question. The formula is BM25's: rare terms count most, and each repeat
 * of a term adds less. A sentence also gets a share of the terms in the sentences near it and in the headings above it,
 * because an answer often does not repeat its subject.
 */
final class Scorer {
    // These two are BM25's k1 and b.
    private static final float SATURATION = 0.6f;
    private static final float LENGTH_EFFECT = 0.3f;

    // What a term counts in the sentences after and before its own, and the distance over which that halves.
    private static final float FORWARD_SHARE = 0.3f;
    private static final float BACKWARD_SHARE = 0.2f;
    private static final float REACH_CHARS = 400;
    private static final float SHARE_ACROSS_BLOCKS = 0.5f;

    // What a heading's term counts in the text right under it, and in its subsections.
    private static final float HEADING_SHARE = 0.6f;
    private static final float OUTER_HEADING_SHARE = 0.2f;

    // What two of the question's words add when they are at most this many terms apart.
    private static final float PAIR_WEIGHT = 0.3f;
    private static final int PAIR_DISTANCE = 5;
    private static final float STOP_WORD_PAIR_SHARE = 0.5f;

    private static final float KEYWORD_BOOST = 1.4f;

    private final Layout layout;
    private final Sentences sentences;
    private final Matches matches;

    /** For each sentence, how much of a term's share is left after it has passed from the sentence before. */
    private final float[] decay;
    /** What one occurrence counts in each sentence, which is less in a long one. */
    private final float[] occurrence;

    Scorer(Layout layout, SearchIndex index, Matches matches) {
        this.layout = layout;
        this.sentences = index.sentences();
        this.matches = matches;
        decay = new float[sentences.size()];
        occurrence = new float[sentences.size()];
        float average = Math.max(1f, (float) index.firstPosition(sentences.size()) / Math.max(1, sentences.size()));
        for (int i = 0; i < decay.length; i++) {
            int terms = index.firstPosition(i + 1) - index.firstPosition(i);
            occurrence[i] = 1 / (1 - LENGTH_EFFECT + LENGTH_EFFECT * terms / average);
            if (i > 0 && !isTitle(i)) {
                float distance = (sentences.end(i) - sentences.start(i - 1)) / 2f;
                boolean sameBlock = sentences.blockIndex(i) == sentences.blockIndex(i - 1);
                decay[i] = REACH_CHARS / (REACH_CHARS + distance) * (sameBlock ? 1 : SHARE_ACROSS_BLOCKS);
            }
        }
    }

    float[] score(Question question) {
        float[] scores = new float[sentences.size()];
        float[] own = new float[scores.length];
        float[] shared = new float[scores.length];
        for (Map.Entry<Integer, Float> term : question.weights().entrySet()) {
            IntList found = matches.sentences(term.getKey());
            if (found.size() > 0) {
                Arrays.fill(own, 0);
                for (int i = 0; i < found.size(); i++) {
                    own[found.get(i)] += occurrence[found.get(i)];
                }
                shareWithNeighbours(own, shared);
                shareWithSections(found, shared);
                float weight = term.getValue() * rarity(found);
                for (int i = 0; i < scores.length; i++) {
                    float frequency = own[i] + shared[i];
                    scores[i] += weight * frequency * (SATURATION + 1) / (frequency + SATURATION);
                }
            }
        }
        addPairs(question.words(), scores);
        coverKeywords(question.keywords(), scores);
        return scores;
    }

    /**
     * Raises the best sentence for each word of the question. Otherwise two words that a document uses together all the
     * time would fill the reply, and crowd out the third that the question is really about.
     */
    private void coverKeywords(List<Question.Word> keywords, float[] scores) {
        float best = max(scores);
        for (Question.Word word : keywords) {
            IntList found =
                    word.whole().size() == 1 ? matches.sentences(word.whole().get(0)) : new IntList();
            int chosen = -1;
            for (int i = 0; i < found.size(); i++) {
                chosen = chosen < 0 || scores[found.get(i)] > scores[chosen] ? found.get(i) : chosen;
            }
            if (chosen >= 0) {
                scores[chosen] = Math.min(best, KEYWORD_BOOST * scores[chosen]);
            }
        }
    }

    static float max(float[] scores) {
        float max = 0;
        for (float score : scores) {
            max = Math.max(max, score);
        }
        return max;
    }

    private void shareWithNeighbours(float[] own, float[] shared) {
        float carried = 0;
        for (int i = 0; i < own.length; i++) {
            carried = fade(carried, i);
            shared[i] = FORWARD_SHARE * carried;
            carried += Math.min(1, own[i]);
        }
        carried = 0;
        for (int i = own.length - 1; i >= 0; i--) {
            shared[i] += BACKWARD_SHARE * carried;
            carried = fade(carried + Math.min(1, own[i]), i);
        }
    }

    // Numbers very near zero are slow to multiply, so a share that no longer matters is dropped.
    private float fade(float carried, int sentence) {
        return carried < 0.01f ? 0 : carried * decay[sentence];
    }

    private void shareWithSections(IntList found, float[] shared) {
        for (int i = 0; i < found.size(); i++) {
            int sentence = found.get(i);
            Heading heading = isTitle(sentence) ? layout.headingAt(sentences.start(sentence)) : null;
            if (heading != null
                    && (i == 0 || sentences.blockIndex(found.get(i - 1)) != sentences.blockIndex(sentence))) {
                int end = sentences.countBefore(heading.section().end());
                float share = HEADING_SHARE;
                for (int under = sentence; under < end; under++) {
                    share = under > sentence && isTitle(under) ? OUTER_HEADING_SHARE : share;
                    shared[under] += share;
                }
            }
        }
    }

    /** Rewards the sentences in which neighbouring words of the question are neighbours too. */
    private void addPairs(List<Question.Word> words, float[] scores) {
        for (int i = 1; i < words.size(); i++) {
            Question.Word before = words.get(i - 1);
            Question.Word after = words.get(i);
            if (before.whole().size() == 1 && after.whole().size() == 1) {
                BitSet found =
                        matches.followedBy(before.whole().get(0), after.whole().get(0), PAIR_DISTANCE);
                float bonus = PAIR_WEIGHT
                        * rarity(found.cardinality())
                        * (before.stopWord() || after.stopWord() ? STOP_WORD_PAIR_SHARE : 1);
                found.stream().forEach(sentence -> scores[sentence] += bonus);
            }
        }
    }

    private float rarity(IntList found) {
        int distinct = 1;
        for (int i = 1; i < found.size(); i++) {
            distinct += found.get(i) == found.get(i - 1) ? 0 : 1;
        }
        return rarity(distinct);
    }

    private float rarity(int sentencesWithTerm) {
        return (float) Math.log(1 + (sentences.size() - sentencesWithTerm + 0.5) / (sentencesWithTerm + 0.5));
    }

    private boolean isTitle(int sentence) {
        return layout.blocks().get(sentences.blockIndex(sentence)).isTitle();
    }
}
