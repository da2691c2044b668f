package io.fetchcache.excerpt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills a reply of limited size with sentences. Those that end up next to each other form one passage. For one request. */
final class PassageSelector {
    private static final String SEPARATOR = "\n\n";
    /** After this many sentences that did not fit, the reply is taken to be full. */
    private static final int MAX_SKIPPED = 5;

    private final Quoter quoter;
    private final Sentences sentences;
    private final BitSet chosen = new BitSet();
    private int room;

    PassageSelector(Quoter quoter, Sentences sentences, int maxChars) {
        this.quoter = quoter;
        this.sentences = sentences;
        this.room = maxChars + SEPARATOR.length();
    }

    /** Takes as much of the beginning of {@code section} as fits in {@code maxChars}. */
    void takeBeginning(Range section, int maxChars) {
        int roomToLeave = room - maxChars;
        int end = sentences.countBefore(section.end());
        int sentence = sentences.firstFrom(section.start());
        boolean needed = true;
        while (sentence < end && (needed || room > roomToLeave) && take(sentence, sentence + 1)) {
            needed = sentences.introducesNext(sentence++);
        }
    }

    /** Takes the sentences that score at least {@code minScore}, the best first, while there is room. */
    void takeBest(float[] scores, float minScore) {
        // A positive float's bits sort as it does, so one sort of longs orders by score and then by place.
        long[] ranked = IntStream.range(0, scores.length)
                .filter(sentence -> scores[sentence] > 0 && scores[sentence] >= minScore)
                .mapToLong(sentence -> ((long) -Float.floatToIntBits(scores[sentence]) << Integer.SIZE) | sentence)
                .toArray();
        Arrays.sort(ranked);
        int skipped = 0;
        for (int i = 0; i < ranked.length && skipped < MAX_SKIPPED; i++) {
            int sentence = (int) ranked[i];
            boolean needsNext =
                    sentences.introducesNext(sentence) && sentence + 1 < scores.length && scores[sentence + 1] > 0;
            boolean taken = needsNext && take(sentence, sentence + 2);
            if (!taken && ((needsNext && sentences.isTitle(sentence)) || !take(sentence, sentence + 1))) {
                if (chosen.isEmpty()) {
                    // The best sentence must not give way to a worse one only because the reply is small.
                    chosen.set(sentence);
                    return;
                }
                skipped++;
            }
        }
    }

    /** Takes the sentences from {@code first} up to {@code end} if they fit. */
    private boolean take(int first, int end) {
        if (chosen.nextClearBit(first) >= end) {
            return true;
        }
        int from = chosen.previousClearBit(first - 1) + 1;
        int to = chosen.nextClearBit(end);
        int cost = size(from, to);
        for (int at = chosen.nextSetBit(from); at >= 0 && at < to; at = chosen.nextSetBit(chosen.nextClearBit(at))) {
            cost -= size(at, chosen.nextClearBit(at));
        }
        if (cost > room) {
            return false;
        }
        room -= cost;
        chosen.set(first, end);
        return true;
    }

    private int size(int first, int end) {
        Range passage = range(first, end);
        return SEPARATOR.length() + quoter.length(passage);
    }

    private Range range(int first, int end) {
        return new Range(sentences.start(first), sentences.end(end - 1));
    }

    boolean isEmpty() {
        return chosen.isEmpty();
    }

    /** The passages in document order, each under its label. */
    String write() {
        List<Range> passages = new ArrayList<>();
        for (int at = chosen.nextSetBit(0); at >= 0; at = chosen.nextSetBit(chosen.nextClearBit(at))) {
            passages.add(range(at, chosen.nextClearBit(at)));
        }
        return passages.stream().map(quoter::quote).collect(Collectors.joining(SEPARATOR));
    }
}
