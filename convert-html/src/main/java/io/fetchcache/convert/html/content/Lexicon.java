package io.fetchcache.convert.html.content;

import java.text.Normalizer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A trie of words, each standing for some bits. Finds them in a text in one pass, whatever their case or accents. */
public final class Lexicon {
    private static final int LETTERS = 26;
    private static final char FIRST_ACCENTED = 'À';
    /** The Latin letters from {@link #FIRST_ACCENTED} on, each without its accent. */
    private static final char[] UNACCENTED = unaccented('ž');

    private final @Nullable Lexicon[] next = new Lexicon[LETTERS];
    private long asWord;
    private long asPrefix;

    private Lexicon() {}

    /**
     * Each constant's words stand for the bit of its ordinal.
     *
     * @param words lower-case words between spaces; one that ends in {@code *} is a prefix
     */
    public static <E extends Enum<E>> Lexicon of(E[] constants, Function<E, String> words) {
        Lexicon lexicon = new Lexicon();
        for (int i = 0; i < constants.length; i++) {
            lexicon.add(words.apply(constants[i]), 1L << i);
        }
        return lexicon;
    }

    private static char[] unaccented(char last) {
        char[] letters = new char[last - FIRST_ACCENTED + 1];
        for (char c = FIRST_ACCENTED; c <= last; c++) {
            letters[c - FIRST_ACCENTED] =
                    Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0);
        }
        letters['ß' - FIRST_ACCENTED] = 's';
        letters['ł' - FIRST_ACCENTED] = 'l';
        return letters;
    }

    private void add(String words, long bits) {
        if (words.isEmpty()) {
            return;
        }
        for (String word : words.split(" ", -1)) {
            Lexicon node = this;
            for (char letter : word.replace("*", "").toCharArray()) {
                Lexicon child = node.next[letter - 'a'];
                if (child == null) {
                    child = new Lexicon();
                    node.next[letter - 'a'] = child;
                }
                node = child;
            }
            node.asWord |= bits;
            node.asPrefix |= word.endsWith("*") ? bits : 0;
        }
    }

    /** The bits of all known words in the text. Words end at anything but a letter, and at a camelCase hump. */
    public long find(String text) {
        long found = 0;
        Lexicon node = this;
        boolean afterLowerCase = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= FIRST_ACCENTED && c - FIRST_ACCENTED < UNACCENTED.length) {
                c = UNACCENTED[c - FIRST_ACCENTED];
            }
            boolean lowerCase = c >= 'a' && c <= 'z';
            boolean letter = lowerCase || (c >= 'A' && c <= 'Z');
            if (!letter || (afterLowerCase && !lowerCase)) {
                found |= node == null ? 0 : node.asWord;
                node = this;
            }
            if (letter && node != null) {
                node = node.next[(c | ' ') - 'a'];
                found |= node == null ? 0 : node.asPrefix;
            }
            afterLowerCase = lowerCase;
        }
        return found | (node == null ? 0 : node.asWord);
    }
}
