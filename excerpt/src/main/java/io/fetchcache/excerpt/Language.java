package io.fetchcache.excerpt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.ArmenianStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HindiStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.IndonesianStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;
import org.tartarus.snowball.ext.TamilStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/** The languages whose words are reduced to their stems, with Lucene's stemmers and lists of stop words. */
enum Language {
    ENGLISH(UnicodeScript.LATIN, "snowball/english_stop.txt", EnglishStemmer::new),
    DANISH(UnicodeScript.LATIN, "snowball/danish_stop.txt", DanishStemmer::new),
    DUTCH(UnicodeScript.LATIN, "snowball/dutch_stop.txt", DutchStemmer::new),
    FINNISH(UnicodeScript.LATIN, "snowball/finnish_stop.txt", FinnishStemmer::new),
    FRENCH(UnicodeScript.LATIN, "snowball/french_stop.txt", FrenchStemmer::new),
    GERMAN(UnicodeScript.LATIN, "snowball/german_stop.txt", GermanStemmer::new),
    HUNGARIAN(UnicodeScript.LATIN, "snowball/hungarian_stop.txt", HungarianStemmer::new),
    INDONESIAN(UnicodeScript.LATIN, "snowball/indonesian_stop.txt", IndonesianStemmer::new),
    ITALIAN(UnicodeScript.LATIN, "snowball/italian_stop.txt", ItalianStemmer::new),
    NORWEGIAN(UnicodeScript.LATIN, "snowball/norwegian_stop.txt", NorwegianStemmer::new),
    PORTUGUESE(UnicodeScript.LATIN, "snowball/portuguese_stop.txt", PortugueseStemmer::new),
    ROMANIAN(UnicodeScript.LATIN, "ro/stopwords.txt", RomanianStemmer::new),
    SPANISH(UnicodeScript.LATIN, "snowball/spanish_stop.txt", SpanishStemmer::new),
    SWEDISH(UnicodeScript.LATIN, "snowball/swedish_stop.txt", SwedishStemmer::new),
    TURKISH(UnicodeScript.LATIN, "tr/stopwords.txt", TurkishStemmer::new),
    ARABIC(UnicodeScript.ARABIC, "ar/stopwords.txt", ArabicStemmer::new),
    ARMENIAN(UnicodeScript.ARMENIAN, "hy/stopwords.txt", ArmenianStemmer::new),
    GREEK(UnicodeScript.GREEK, "el/stopwords.txt", GreekStemmer::new),
    HINDI(UnicodeScript.DEVANAGARI, "hi/stopwords.txt", HindiStemmer::new),
    RUSSIAN(UnicodeScript.CYRILLIC, "snowball/russian_stop.txt", RussianStemmer::new),
    TAMIL(UnicodeScript.TAMIL, "ta/stopwords.txt", TamilStemmer::new);

    private static final List<Language> ALL = List.of(values());
    /** A text in which one word in this many is an English stop word needs no comparing with other languages. */
    private static final int SURELY_ENGLISH = 4;

    private final UnicodeScript script;
    private final String stopWordFile;

    @SuppressWarnings("ImmutableEnumChecker") // A constructor reference has no state.
    private final Supplier<SnowballStemmer> stemmers;

    @SuppressWarnings("ImmutableEnumChecker") // Loaded on first use, and never changed afterwards.
    private volatile @Nullable CharArraySet stopWords;

    Language(UnicodeScript script, String stopWordFile, Supplier<SnowballStemmer> stemmers) {
        this.script = script;
        this.stopWordFile = stopWordFile;
        this.stemmers = stemmers;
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
        return stemmers.get();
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
