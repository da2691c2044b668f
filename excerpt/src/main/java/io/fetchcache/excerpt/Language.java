package io.fetchcache.excerpt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;

/** The languages whose words are reduced to their stems, with Lucene's stemmers and lists of stop words. */
enum Language {
    ENGLISH(UnicodeScript.LATIN, "snowball/english_stop.txt"),
    DANISH(UnicodeScript.LATIN, "snowball/danish_stop.txt"),
    DUTCH(UnicodeScript.LATIN, "snowball/dutch_stop.txt"),
    FINNISH(UnicodeScript.LATIN, "snowball/finnish_stop.txt"),
    FRENCH(UnicodeScript.LATIN, "snowball/french_stop.txt"),
    GERMAN(UnicodeScript.LATIN, "snowball/german_stop.txt"),
    HUNGARIAN(UnicodeScript.LATIN, "snowball/hungarian_stop.txt"),
    INDONESIAN(UnicodeScript.LATIN, "snowball/indonesian_stop.txt"),
    ITALIAN(UnicodeScript.LATIN, "snowball/italian_stop.txt"),
    NORWEGIAN(UnicodeScript.LATIN, "snowball/norwegian_stop.txt"),
    PORTUGUESE(UnicodeScript.LATIN, "snowball/portuguese_stop.txt"),
    ROMANIAN(UnicodeScript.LATIN, "ro/stopwords.txt"),
    SPANISH(UnicodeScript.LATIN, "snowball/spanish_stop.txt"),
    SWEDISH(UnicodeScript.LATIN, "snowball/swedish_stop.txt"),
    TURKISH(UnicodeScript.LATIN, "tr/stopwords.txt"),
    ARABIC(UnicodeScript.ARABIC, "ar/stopwords.txt"),
    ARMENIAN(UnicodeScript.ARMENIAN, "hy/stopwords.txt"),
    GREEK(UnicodeScript.GREEK, "el/stopwords.txt"),
    HINDI(UnicodeScript.DEVANAGARI, "hi/stopwords.txt"),
    RUSSIAN(UnicodeScript.CYRILLIC, "snowball/russian_stop.txt"),
    TAMIL(UnicodeScript.TAMIL, "ta/stopwords.txt");

    private static final List<Language> ALL = List.of(values());
    /** A text in which one word in this many is an English stop word needs no comparing with other languages. */
    private static final int SURELY_ENGLISH = 4;

    private final UnicodeScript script;
    private final String stopWordFile;

    @SuppressWarnings("ImmutableEnumChecker") // Loaded on first use, and never changed afterwards.
    private volatile @Nullable CharArraySet stopWords;

    Language(UnicodeScript script, String stopWordFile) {
        this.script = script;
        this.stopWordFile = stopWordFile;
    }

    /** Of the languages in Latin script, the one whose stop words are most common in a sample of lower-case words. */
    static Language ofLatinText(List<String> sample) {
        Language best = ENGLISH;
        long english = sample.stream().filter(ENGLISH::isStopWord).count();
        // Code and tables have few stop words of any language, and are better read as English.
        long most = Math.max(english, sample.size() / 25);
        for (Language language : ALL) {
            if (language.script == UnicodeScript.LATIN && english * SURELY_ENGLISH < sample.size()) {
                long count = sample.stream().filter(language::isStopWord).count();
                if (count > most) {
                    best = language;
                    most = count;
                }
            }
        }
        return best;
    }

    /** The language of a word: that of its script, if only one here uses it, and otherwise this one. */
    Language of(String word) {
        if (word.charAt(0) < 0x370) {
            return this;
        }
        UnicodeScript used = UnicodeScript.of(word.charAt(0));
        for (Language language : ALL) {
            if (language.script == used && used != script) {
                return language;
            }
        }
        return this;
    }

    boolean isLatin() {
        return script == UnicodeScript.LATIN;
    }

    /** A stemmer holds the word that it works on, so each thread needs its own. */
    SnowballStemmer newStemmer() {
        // Found by name, so that the first question does not wait for the stemmers of all languages to load.
        String language = name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        try {
            return Class.forName("org.tartarus.snowball.ext." + language + "Stemmer")
                    .asSubclass(SnowballStemmer.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Lucene has no stemmer for " + language, e);
        }
    }

    /** Whether a lower-case word is one like "the" or "which", which says little about a topic. */
    boolean isStopWord(String word) {
        CharArraySet words = stopWords;
        if (words == null) {
            words = loadStopWords();
            stopWords = words;
        }
        return words.contains(word);
    }

    private CharArraySet loadStopWords() {
        String path = "/org/apache/lucene/analysis/" + stopWordFile;
        try (InputStream in = Objects.requireNonNull(SnowballFilter.class.getResourceAsStream(path), path)) {
            return stopWordFile.startsWith("snowball/")
                    ? WordlistLoader.getSnowballWordSet(in)
                    : WordlistLoader.getWordSet(in, UTF_8, "#");
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read Lucene's " + path, e);
        }
    }
}
