package io.fetchcache.excerpt;

import io.fetchcache.domain.FetchException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Answers one question with the passages of a document that match it best. */
final class Search {
    /** A sentence is read with its neighbours, so they rank almost as high as it does. */
    private static final float FOLLOWING_SHARE = 0.85f;

    private static final float PRECEDING_SHARE = 0.7f;
    /** Sentences that score less than this share of the best are left out even if there is room. */
    private static final float MIN_SHARE_OF_BEST = 0.4f;

    private static final float MIN_SHARE_BESIDE_DEFINITION = 0.7f;
    private static final float SHARE_WITHOUT_PHRASE = 0.4f;

    private static final int MAX_MISSING_WORDS = 5;
    private static final int MAX_CANDIDATES = 20_000;

    private final DocumentView view;
    private final SearchIndex index;
    private final Sentences sentences;
    private final Question question;
    private final Range scope;
    private final int first;
    private final int end;
    private final Matches matches;
    private final BitSet phraseSentences = new BitSet();

    /** Only the text in {@code scope} is searched. */
    Search(DocumentView view, SearchIndex index, String query, Range scope) {
        this.view = view;
        this.index = index;
        this.sentences = index.sentences();
        this.question = new Question(query, index.language());
        this.scope = scope;
        this.first = sentences.firstFrom(scope.start());
        this.end = sentences.countBefore(scope.end());
        this.matches = new Matches(index, question.weights().keySet(), first, end);
        for (String phrase : question.phrases()) {
            phraseSentences.or(new PhraseFinder(view, sentences, phrase).find(candidates(phrase, 1)));
        }
    }

    /** The passages under their labels, in about {@code maxChars}, or nothing if nothing matches. */
    Optional<String> passages(int maxChars) {
        PassageSelector selector = new PassageSelector(new Quoter(view), sentences, maxChars);
        boolean named = takeDefinitions(selector, maxChars);
        boolean wordsCount = question.phrases().isEmpty() || question.hasUnquotedWords();
        if (!phraseSentences.isEmpty()
                || (wordsCount && question.keywords().stream().anyMatch(this::isFound))) {
            float[] scores = scores();
            float share = named ? MIN_SHARE_BESIDE_DEFINITION : MIN_SHARE_OF_BEST;
            // If only a phrase is asked for, every place that has it is as good as the best.
            selector.takeBest(scores, wordsCount ? Scorer.max(scores) * share : 0);
        }
        return selector.isEmpty() ? Optional.empty() : Optional.of(selector.write());
    }

    /** Tells what of the question the text lacks, so that a weak match is not taken for an answer. It may be empty. */
    String remark() {
        if (!question.phrases().isEmpty() && phraseSentences.isEmpty()) {
            return " The exact phrase does not occur.";
        }
        String missing = question.keywords().stream()
                .filter(word -> !isFound(word) && word.whole().size() == 1)
                .map(word -> FetchException.quote(word.text()))
                .distinct()
                .limit(MAX_MISSING_WORDS)
                .collect(Collectors.joining(", "));
        return missing.isEmpty() ? "" : " Not found: " + missing + ".";
    }

    private boolean isFound(Question.Word word) {
        return word.isFound(matches::has);
    }

    /**
     * Takes the sections that define what the question names, ahead of all that only mention it.
     *
     * @return whether the question is nothing but the name of a section
     */
    private boolean takeDefinitions(PassageSelector selector, int maxChars) {
        Definitions definitions = new Definitions(view, sentences, scope);
        List<Range> named = definitionsOf(question.text(), definitions);
        named.forEach(section -> selector.takeBeginning(section, maxChars * 3 / 4 / named.size()));
        if (named.isEmpty()) {
            List<Range> mentioned = question.identifiers().stream()
                    .flatMap(identifier -> definitionsOf(identifier, definitions).stream())
                    .toList();
            mentioned.forEach(section -> selector.takeBeginning(section, maxChars / 4 / mentioned.size()));
        }
        return !named.isEmpty();
    }

    private List<Range> definitionsOf(String name, Definitions definitions) {
        List<Range> sections = definitions.sections(name);
        return sections.isEmpty() && Words.isIdentifier(name) && name.indexOf(' ') < 0
                ? definitions.entries(name, candidates(name, 0))
                : sections;
    }

    /** The sentences that have some term of {@code words}, and all its other terms within {@code reach} sentences. */
    private int[] candidates(String words, int reach) {
        BitSet withAny = new BitSet();
        BitSet nearAll = new BitSet();
        nearAll.set(first, Math.max(first, end));
        for (int term : new Question(words, index.language()).weights().keySet()) {
            BitSet near = new BitSet();
            IntList found = matches.sentences(term);
            for (int i = 0; i < found.size(); i++) {
                withAny.set(found.get(i));
                near.set(Math.max(0, found.get(i) - reach), found.get(i) + reach + 1);
            }
            nearAll.and(near);
        }
        // A phrase of symbols, such as "=>", has no terms, and could be anywhere.
        if (!withAny.isEmpty()) {
            nearAll.and(withAny);
        }
        return nearAll.stream().limit(MAX_CANDIDATES).toArray();
    }

    private float[] scores() {
        float[] own = new Scorer(view.layout(), index, matches).score(question);
        if (!phraseSentences.isEmpty()) {
            // Without the phrase, a sentence counts only beside other words of the question, and then for less.
            float others = question.hasUnquotedWords() ? SHARE_WITHOUT_PHRASE : 0;
            for (int i = 0; i < own.length; i++) {
                own[i] = phraseSentences.get(i) ? own[i] + 1 : own[i] * others;
            }
        }
        float[] scores = new float[own.length];
        for (int i = first; i < end; i++) {
            float after = i > first && !startsSection(i) ? FOLLOWING_SHARE * own[i - 1] : 0;
            float before = i + 1 < end && !startsSection(i + 1) ? PRECEDING_SHARE * own[i + 1] : 0;
            scores[i] = Math.max(own[i], Math.max(after, before));
        }
        return scores;
    }

    private boolean startsSection(int sentence) {
        return sentences.isTitle(sentence) && !sentences.isTitle(sentence - 1);
    }
}
