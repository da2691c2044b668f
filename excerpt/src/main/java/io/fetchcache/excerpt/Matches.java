package io.fetchcache.excerpt;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;

/** Where the terms of one question occur in a document. */
final class Matches {
    private static final int FILTER_MASK = (1 << 12) - 1;

    private final int[] terms;
    private final IntList[] sentences;
    private final IntList[] positions;

    /** Looks in the sentences from {@code first} up to {@code end}. */
    Matches(SearchIndex index, Set<Integer> wanted, int first, int end) {
        terms = wanted.stream().mapToInt(Integer::intValue).sorted().toArray();
        sentences = new IntList[terms.length];
        positions = new IntList[terms.length];
        // Most of a document's terms are ruled out by their last bits, without a search.
        boolean[] possible = new boolean[FILTER_MASK + 1];
        for (int i = 0; i < terms.length; i++) {
            possible[terms[i] & FILTER_MASK] = true;
            sentences[i] = new IntList();
            positions[i] = new IntList();
        }
        for (int sentence = first; sentence < end; sentence++) {
            int next = index.firstPosition(sentence + 1);
            for (int position = index.firstPosition(sentence); position < next; position++) {
                int term = index.termAt(position);
                int found = possible[term & FILTER_MASK] ? Arrays.binarySearch(terms, term) : -1;
                if (found >= 0) {
                    sentences[found].add(sentence);
                    positions[found].add(position);
                }
            }
        }
    }

    boolean has(int term) {
        return sentences(term).size() > 0;
    }

    /** The sentence of each occurrence of {@code term}, in order. */
    IntList sentences(int term) {
        int index = Arrays.binarySearch(terms, term);
        return index < 0 ? new IntList() : sentences[index];
    }

    /** The sentences in which {@code second} follows {@code first} within {@code distance} positions. */
    BitSet followedBy(int first, int second, int distance) {
        BitSet found = new BitSet();
        IntList before = positions[Arrays.binarySearch(terms, first)];
        IntList after = positions[Arrays.binarySearch(terms, second)];
        IntList inSentence = sentences(first);
        int next = 0;
        for (int i = 0; i < before.size(); i++) {
            while (next < after.size() && after.get(next) <= before.get(i)) {
                next++;
            }
            if (next < after.size() && after.get(next) - before.get(i) <= distance) {
                found.set(inSentence.get(i));
            }
        }
        return found;
    }
}
