package io.fetchcache.excerpt;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Scores each sentence of a document for one question. The formula is BM25's: rare terms count most, and each repeat
 * of a term adds less. A sentence also gets a share of the terms in the sentences near it and in the headings above it,
 * because an answer often does not repeat its subject.
 */
final class Scorer {
    // These two are BM25's k1 and b.
    private static final float SATURATION = 0.6f;
    private static final float LENGTH_EFFECT = 0.3f;

    // What a term counts in the sentences after and before its own.
    private static final float FORWARD_SHARE = 0.3f;
    private static final float BACKWARD_SHARE = 0.2f;

    // What a heading's term counts in the text right under it, and in its subsections.
    private static final float HEADING_SHARE = 0.6f;
    private static final float OUTER_HEADING_SHARE = 0.2f;

    // What two of the question's words add when they are at most this many terms apart.
    private static final float PAIR_WEIGHT = 0.3f;
    private static final int PAIR_DISTANCE = 5;
    private static final float STOP_WORD_PAIR_SHARE = 0.5f;

    private static final float KEYWORD_BOOST = 1.4f;

    // A term's share is not passed on once it is this small, nor at all if it is in this share of the sentences.
    private static final float MIN_SHARE = 0.08f;
    private static final float COMMON_TERM_SHARE = 0.15f;
    private static final int MIN_COMMON_SENTENCES = 100;

    private final Layout layout;
    private final SearchIndex index;
    private final Sentences sentences;
    private final Matches matches;
    private final float averageTerms;

    /** How often the current term occurs in each sentence, with its shares. Only those in {@code touched} are not zero. */
    private final float[] frequency;

    private final int[] touched;
    private int touchedCount;

    Scorer(Layout layout, SearchIndex index, Matches matches) {
        this.layout = layout;
        this.index = index;
        this.sentences = index.sentences();
        this.matches = matches;
        this.averageTerms = Math.max(1f, (float) index.firstPosition(sentences.size()) / Math.max(1, sentences.size()));
        this.frequency = new float[sentences.size()];
        this.touched = new int[sentences.size()];
    }

    float[] score(Question question) {
        float[] scores = new float[sentences.size()];
        question.weights().forEach((term, weight) -> addTerm(matches.sentences(term), weight, scores));
        addPairs(question.words(), scores);
        coverKeywords(question.keywords(), scores);
        return scores;
    }

    /** The list {@code found} has the sentence of each occurrence, so a sentence may repeat. */
    private void addTerm(IntList found, float weight, float[] scores) {
        int distinct = 0;
        for (int i = 0; i < found.size(); i++) {
            distinct += i > 0 && found.get(i) == found.get(i - 1) ? 0 : 1;
        }
        boolean common = distinct > Math.max(MIN_COMMON_SENTENCES, COMMON_TERM_SHARE * sentences.size());
        int previous = -1;
        for (int i = 0; i < found.size(); i++) {
            int sentence = found.get(i);
            int terms = index.firstPosition(sentence + 1) - index.firstPosition(sentence);
            float occurrence = 1 / (1 - LENGTH_EFFECT + LENGTH_EFFECT * terms / averageTerms);
            add(sentence, occurrence);
            if (sentence != previous && !common) {
                shareWithNeighbours(sentence, Math.min(1, occurrence));
            }
            if (sentences.isTitle(sentence)
                    && (previous < 0 || sentences.blockIndex(previous) != sentences.blockIndex(sentence))) {
                shareWithSection(sentence);
            }
            previous = sentence;
        }
        float scale = weight * rarity(distinct) * (SATURATION + 1);
        for (; touchedCount > 0; touchedCount--) {
            int sentence = touched[touchedCount - 1];
            scores[sentence] += scale * frequency[sentence] / (frequency[sentence] + SATURATION);
            frequency[sentence] = 0;
        }
    }

    private void add(int sentence, float amount) {
        if (frequency[sentence] == 0) {
            touched[touchedCount++] = sentence;
        }
        frequency[sentence] += amount;
    }

    private void shareWithNeighbours(int sentence, float amount) {
        float share = amount;
        for (int next = sentence + 1;
                next < frequency.length && (share *= sentences.closeness(next)) > MIN_SHARE;
                next++) {
            add(next, FORWARD_SHARE * share);
        }
        share = amount;
        for (int at = sentence; at > 0 && (share *= sentences.closeness(at)) > MIN_SHARE; at--) {
            add(at - 1, BACKWARD_SHARE * share);
        }
    }

    private void shareWithSection(int title) {
        Heading heading = Objects.requireNonNull(layout.headingAt(sentences.start(title)));
        int end = sentences.countBefore(heading.section().end());
        float share = HEADING_SHARE;
        for (int under = title; under < end; under++) {
            share = under > title && sentences.isTitle(under) ? OUTER_HEADING_SHARE : share;
            add(under, share);
        }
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

    private float rarity(int sentencesWithTerm) {
        return (float) Math.log(1 + (sentences.size() - sentencesWithTerm + 0.5) / (sentencesWithTerm + 0.5));
    }
}
