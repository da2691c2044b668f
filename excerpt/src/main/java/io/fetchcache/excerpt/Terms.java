package io.fetchcache.excerpt;

import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tartarus.snowball.SnowballStemmer;

/**
 * Turns words into terms, the units that a question and a document are matched by. A term is a hash, so an index needs
 * no dictionary. For one thread.
 */
final class Terms {
    /** Words that begin alike are often related in a way that no stemmer knows, and some languages have no stemmer. */
    static final int PREFIX_CHARS = 5;

    /** How a term comes from a word. */
    enum Origin {
        /** The word without its inflection. */
        STEM,
        /** The stem of one part of an identifier. */
        PART,
        /** The first letters of a long word. */
        PREFIX,
        /** Neighbouring characters, in a script without spaces. */
        SEQUENCE,
        /** A single such character. */
        CHARACTER
    }

    /** Takes terms in turn. */
    interface Sink {
        void add(int term, Origin origin);
    }

    private final Language latin;
    private final Map<Language, SnowballStemmer> stemmers = new EnumMap<>(Language.class);

    /** Words in Latin script are read as being in {@code latin}. */
    Terms(Language latin) {
        this.latin = latin;
    }

    /** Gives the stem first. */
    void ofWord(String word, Sink sink) {
        List<String> parts = Words.parts(word);
        String whole = normalize(parts.size() == 1 ? parts.get(0) : String.join("", parts));
        sink.add(hash(stem(whole)), Origin.STEM);
        if (parts.size() > 1) {
            parts.forEach(part -> sink.add(hash(stem(normalize(part))), Origin.PART));
        } else if (whole.length() >= PREFIX_CHARS) {
            sink.add(~hash(withoutAccents(whole.substring(0, PREFIX_CHARS))), Origin.PREFIX);
        }
    }

    /** Without a dictionary the words are not known, so each overlapping run of two or three characters is a term. */
    static void ofUnspaced(char[] text, int start, int end, Sink sink) {
        for (int at = start; at < end; at++) {
            int single = mix(0, text[at]);
            if (Words.isSyllabic(text[at])) {
                sink.add(single, end - start == 1 ? Origin.SEQUENCE : Origin.CHARACTER);
                if (at + 1 < end) {
                    sink.add(mix(single, text[at + 1]), Origin.SEQUENCE);
                }
            } else if (at + 1 < end) {
                int pair = mix(single, text[at + 1]);
                sink.add(pair, end - start == 2 ? Origin.SEQUENCE : Origin.CHARACTER);
                if (at + 2 < end) {
                    sink.add(mix(pair, text[at + 2]), Origin.SEQUENCE);
                }
            }
        }
    }

    boolean isStopWord(String word) {
        String lower = normalize(word);
        return latin.of(lower).isStopWord(lower);
    }

    private String stem(String word) {
        Language language = latin.of(word);
        SnowballStemmer stemmer = stemmers.computeIfAbsent(language, Language::newStemmer);
        // People leave accents out of Latin script, so both spellings must reach the stemmer as the same word.
        stemmer.setCurrent(language.isLatin() ? withoutAccents(word) : word);
        stemmer.stem();
        return withoutAccents(stemmer.getCurrent());
    }

    private static String normalize(String word) {
        return (isAscii(word)
                        ? word
                        : Normalizer.normalize(word, Normalizer.Form.NFKC).replace('İ', 'i'))
                .toLowerCase(Locale.ROOT);
    }

    private static String withoutAccents(String word) {
        if (isAscii(word)) {
            return word;
        }
        String decomposed = Normalizer.normalize(word, Normalizer.Form.NFD);
        StringBuilder bare = new StringBuilder(decomposed.length());
        for (int i = 0; i < decomposed.length(); i++) {
            char c = decomposed.charAt(i);
            // From Devanagari on, marks are the vowels of a word.
            if (c >= 0x900 || Character.getType(c) != Character.NON_SPACING_MARK) {
                bare.append(c == 'ı' ? 'i' : c == 'ł' ? 'l' : c);
            }
        }
        return bare.toString();
    }

    private static boolean isAscii(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    // String.hashCode gives the same value to too many short words.
    private static int hash(String text) {
        int hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }

    private static int mix(int hash, char c) {
        int mixed = (hash ^ c) * 0x9E3779B1;
        return mixed ^ (mixed >>> 15);
    }
}
