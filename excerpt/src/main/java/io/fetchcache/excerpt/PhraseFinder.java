package io.fetchcache.excerpt;

import java.util.BitSet;
import java.util.Locale;
import java.util.regex.Pattern;

/** Checks sentences for an exact phrase. Letter case, spacing and markup may differ. */
final class PhraseFinder {
    private static final Pattern MARKUP = Pattern.compile("[`*\\\\]|(?<=\\n) *+>");

    private final DocumentView view;
    private final Sentences sentences;
    private final String phrase;

    PhraseFinder(DocumentView view, Sentences sentences, String phrase) {
        this.view = view;
        this.sentences = sentences;
        this.phrase = comparable(phrase);
    }

    /** Those of {@code candidates} that have the phrase, and any two sentences that it spans. */
    BitSet find(int[] candidates) {
        BitSet found = new BitSet();
        for (int sentence : candidates) {
            int next = sentence + 1;
            if (isIn(sentence, sentence)) {
                found.set(sentence);
            } else if (next < sentences.size() && isIn(sentence, next) && !isIn(next, next)) {
                found.set(sentence, next + 1);
            }
        }
        return found;
    }

    private boolean isIn(int first, int last) {
        Range range = new Range(sentences.start(first), sentences.end(last));
        return !phrase.isEmpty() && comparable(view.withoutLinks(range)).contains(phrase);
    }

    private static String comparable(String text) {
        return PlainText.oneLine(MARKUP.matcher(text).replaceAll(""))
                .toLowerCase(Locale.ROOT)
                .replace('’', '\'');
    }
}
