package io.fetchcache.convert.html.content;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.function.Function;

/**
 * A set of words, each standing for some bits. Finds them in a text in one pass, whatever their case or accents.
 * Immutable. Public for the converter's other packages, and no stable API.
 *
 * <p>It is a trie in one array, with a row for each state and a column for each letter, since it reads most of the
 * text and every class name of a page.
 */
public final class Lexicon {
    private static final int COLUMNS = 32;
    /** Added to the column of an upper-case letter in {@link #LETTERS}. */
    private static final int UPPER_CASE = COLUMNS;
    /** Each Latin letter's column, from 1 for "a". Any other character has 0. */
    private static final byte[] LETTERS = lettersUpTo('ž');

    /** The state within a word that is not in the lexicon. */
    private static final char UNKNOWN = 0;

    private static final char START = 1;

    private final char[] next;
    /** By state, the bits of a word that ends there. */
    private final long[] bits;

    private Lexicon(char[] next, long[] bits) {
        this.next = next;
        this.bits = bits;
    }

    /**
     * Each constant's words stand for the bit of its ordinal.
     *
     * @param words lower-case words between spaces; one that ends in {@code *} is a prefix
     */
    public static <E extends Enum<E>> Lexicon of(E[] constants, Function<E, String> words) {
        Builder builder = new Builder(Arrays.stream(constants)
                .mapToInt(constant -> words.apply(constant).length() + 1)
                .sum());
        for (int i = 0; i < constants.length; i++) {
            for (String word : words.apply(constants[i]).split(" ", -1)) {
                builder.add(word, 1L << i);
            }
        }
        return builder.build();
    }

    /** The bits of all known words in the text. Words end at anything but a letter, and at a camelCase hump. */
    public long find(String text) {
        long found = 0;
        int state = START;
        boolean afterLowerCase = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int letter = c < LETTERS.length ? LETTERS[c] : 0;
            if (letter == 0 || (letter > UPPER_CASE && afterLowerCase)) {
                found |= bits[state];
                state = START;
            }
            state = next[state * COLUMNS + (letter & (COLUMNS - 1))];
            afterLowerCase = letter > 0 && letter < UPPER_CASE;
        }
        return found | bits[state];
    }

    private static byte[] lettersUpTo(char last) {
        byte[] letters = new byte[last + 1];
        for (char c = 0; c <= last; c++) {
            char plain = switch (c) {
                case 'ß' -> 's';
                case 'ł' -> 'l';
                default ->
                    Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0);
            };
            if (plain < 0x80 && Character.isLetter(plain)) {
                letters[c] = (byte) (plain % COLUMNS + (Character.isUpperCase(plain) ? UPPER_CASE : 0));
            }
        }
        return letters;
    }

    private static final class Builder {
        private final char[] next;
        private final long[] wordBits;
        private final long[] prefixBits;
        private char states = START + 1;

        /** Each letter makes a state at most, and each prefix one more, in which the rest of a word is skipped. */
        Builder(int letters) {
            int capacity = 2 * letters + states;
            next = new char[capacity * COLUMNS];
            wordBits = new long[capacity];
            prefixBits = new long[capacity];
        }

        void add(String word, long bits) {
            int state = START;
            for (char letter : word.replace("*", "").toCharArray()) {
                int cell = state * COLUMNS + LETTERS[letter];
                next[cell] = next[cell] == UNKNOWN ? states++ : next[cell];
                state = next[cell];
            }
            if (state != START) {
                (word.endsWith("*") ? prefixBits : wordBits)[state] |= bits;
            }
        }

        Lexicon build() {
            passOnPrefixes(START, UNKNOWN);
            next[START * COLUMNS] = START;
            return new Lexicon(Arrays.copyOf(next, states * COLUMNS), Arrays.copyOf(wordBits, states));
        }

        /** @param otherwise the state for a word that leaves the trie here, which has the bits of its prefixes */
        private void passOnPrefixes(int state, char otherwise) {
            char rest = otherwise;
            if (prefixBits[state] != 0) {
                rest = states++;
                wordBits[rest] = wordBits[otherwise] | prefixBits[state];
                Arrays.fill(next, rest * COLUMNS, (rest + 1) * COLUMNS, rest);
            }
            wordBits[state] |= wordBits[rest];
            for (int cell = state * COLUMNS + 1; cell < (state + 1) * COLUMNS; cell++) {
                if (next[cell] == UNKNOWN) {
                    next[cell] = rest;
                } else {
                    passOnPrefixes(next[cell], rest);
                }
            }
        }
    }
}
