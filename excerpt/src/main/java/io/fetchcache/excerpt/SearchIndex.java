package io.fetchcache.excerpt;

import io.fetchcache.domain.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.analysis.CharArrayMap;

/**
 * The terms of one text in reading order, sentence by sentence. A search reads all of them, which for one document takes
 * about a millisecond. An inverted index would save little of that, and take several times as long to build. Immutable.
 */
final class SearchIndex {
    private static final int LANGUAGE_SAMPLES = 20;
    private static final int CHARS_PER_LANGUAGE_SAMPLE = 300;
    private static final int MAX_REMEMBERED_WORDS = 100_000;

    private final Language language;
    private final Sentences sentences;
    private final int[] terms;
    /** Where each sentence's terms begin, and last of all the number of terms. */
    private final int[] firstTerms;

    SearchIndex(Text source, Layout layout) {
        char[] text = PlainText.oneCharEach(source).toCharArray();
        layout.links().blankOut(text);
        language = Language.ofLatinText(sample(text));
        sentences = new Sentences(text, layout);
        firstTerms = new int[sentences.size() + 1];
        Collector collector = new Collector(new Terms(language));
        for (int i = 0; i < sentences.size(); i++) {
            Words.scan(text, sentences.start(i), sentences.end(i), collector);
            firstTerms[i + 1] = collector.found.size();
        }
        terms = collector.found.toArray();
    }

    /** Words from all over the text, without those of one letter, which many languages share. */
    private static List<String> sample(char[] text) {
        List<String> words = new ArrayList<>();
        int stride = Math.max(CHARS_PER_LANGUAGE_SAMPLE, text.length / LANGUAGE_SAMPLES);
        for (int at = 0; at < text.length; at += stride) {
            String sample = new String(text, at, Math.min(CHARS_PER_LANGUAGE_SAMPLE, text.length - at));
            for (String word : sample.toLowerCase(Locale.ROOT).split(" ", -1)) {
                if (word.length() > 1 && word.charAt(0) >= 'a' && word.charAt(0) < 0x370) {
                    words.add(word);
                }
            }
        }
        return words;
    }

    /** The language that words in Latin script were read as. */
    Language language() {
        return language;
    }

    Sentences sentences() {
        return sentences;
    }

    /** The position of a sentence's first term. Its terms run up to the next sentence's first. */
    int firstPosition(int sentence) {
        return firstTerms[sentence];
    }

    int termAt(int position) {
        return terms[position];
    }

    long footprint() {
        return (long) Integer.BYTES * (terms.length + firstTerms.length) + sentences.footprint();
    }

    /** Collects the terms of a text. Stemming is the slow step, so each distinct word is analysed once. */
    private static final class Collector implements Words.Visitor {
        private final IntList found = new IntList();
        private final Terms.Sink toFound = (term, origin) -> found.add(term);
        private final CharArrayMap<int[]> byWord = new CharArrayMap<>(4096, false);
        private final Terms analyser;

        Collector(Terms analyser) {
            this.analyser = analyser;
        }

        @Override
        public void word(char[] text, int start, int end) {
            int[] known = byWord.get(text, start, end - start);
            if (known != null) {
                for (int term : known) {
                    found.add(term);
                }
                return;
            }
            int first = found.size();
            String word = new String(text, start, end - start);
            analyser.ofWord(word, toFound);
            if (byWord.size() < MAX_REMEMBERED_WORDS) {
                byWord.put(word, found.toArray(first));
            }
        }

        @Override
        public void unspaced(char[] text, int start, int end) {
            Terms.ofUnspaced(text, start, end, toFound);
        }
    }
}
