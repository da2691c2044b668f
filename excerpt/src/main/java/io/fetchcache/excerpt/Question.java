package io.fetchcache.excerpt;

import io.fetchcache.excerpt.Terms.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A caller's {@code query}, taken apart into weighted terms, quoted phrases and identifiers. */
final class Question {
    private static final int MAX_IDENTIFIERS = 4;
    private static final float STOP_WORD_WEIGHT = 0.2f;
    private static final Pattern QUOTED = Pattern.compile("[\"“„«]([^\"“”„«»]+)[\"”“»]");
    /** Words that marks join into one code, such as "CVE-2021-22930" or "DE-BY". */
    private static final Pattern CODE = Pattern.compile("(?=.*[\\dA-Z]{2}|.*\\d)\\w++(?:[-./:]\\w++)++");

    private static final Pattern AROUND_TOKEN = Pattern.compile("^[\"'(“]+|(?:(?<!\\()\\)|[\"'”.,;:?!])+$");

    /**
     * One word of the question, or one run of a script without spaces.
     *
     * @param whole the terms of which any one shows that a text has the word
     * @param parts the terms that show it too, if the text has all of them
     */
    record Word(String text, boolean stopWord, List<Integer> whole, List<Integer> parts) {
        boolean isFound(IntPredicate hasTerm) {
            return whole.stream().anyMatch(hasTerm::test)
                    || (!parts.isEmpty() && parts.stream().allMatch(hasTerm::test));
        }
    }

    private final String text;
    private final Map<Integer, Float> weights = new LinkedHashMap<>();
    private final List<Word> words = new ArrayList<>();

    Question(String text, Language language) {
        this.text = text;
        Terms analyser = new Terms(language);
        char[] chars = PlainText.oneCharEach(text).toCharArray();
        Words.scan(chars, 0, chars.length, new Words.Visitor() {
            @Override
            public void word(char[] all, int start, int end) {
                String word = new String(all, start, end - start);
                boolean stopWord = analyser.isStopWord(word);
                // A short word has no prefix as a second term, and must not count less than a long one for that.
                float scale = stopWord
                        ? STOP_WORD_WEIGHT
                        : word.length() < Terms.PREFIX_CHARS ? 1 + weight(Origin.PREFIX) : 1;
                analyser.ofWord(word, add(word, stopWord, scale));
            }

            @Override
            public void unspaced(char[] all, int start, int end) {
                Terms.ofUnspaced(all, start, end, add(new String(all, start, end - start), false, 1));
            }
        });
    }

    private Terms.Sink add(String spelling, boolean stopWord, float scale) {
        Word word = new Word(spelling, stopWord, new ArrayList<>(), new ArrayList<>());
        words.add(word);
        return (term, origin) -> {
            weights.merge(term, weight(origin) * scale, Math::max);
            if (origin == Origin.STEM || origin == Origin.SEQUENCE) {
                word.whole.add(term);
            } else if (origin == Origin.PART) {
                word.parts.add(term);
            }
        };
    }

    private static float weight(Origin origin) {
        return switch (origin) {
            case STEM, SEQUENCE -> 1;
            case PART -> 0.4f;
            case PREFIX, CHARACTER -> 0.5f;
        };
    }

    String text() {
        return text;
    }

    /** How much each distinct term counts. */
    Map<Integer, Float> weights() {
        return weights;
    }

    List<Word> words() {
        return words;
    }

    /** The words that say what the question is about: all but its stop words, unless it has no others. */
    List<Word> keywords() {
        List<Word> keywords = words.stream().filter(word -> !word.stopWord).toList();
        return keywords.isEmpty() ? words : keywords;
    }

    /** What the question has in quotation marks. A code, or symbols such as {@code &&}, is a phrase without them. */
    List<String> phrases() {
        if (CODE.matcher(text).matches()
                || (words.isEmpty() && !QUOTED.matcher(text).find())) {
            return List.of(text);
        }
        return QUOTED.matcher(text)
                .results()
                .map(match -> match.group(1).strip())
                .filter(phrase -> !phrase.isEmpty())
                .toList();
    }

    boolean hasUnquotedWords() {
        return !PlainText.key(QUOTED.matcher(text).replaceAll("")).isEmpty();
    }

    /** The names from programs and the versions that the question mentions, such as {@code work_mem} and 1.2.3. */
    List<String> identifiers() {
        return Stream.of(text.split("\\s+", -1))
                .map(token -> AROUND_TOKEN.matcher(token).replaceAll(""))
                .filter(token -> Words.isIdentifier(token) || isFullVersion(token))
                .distinct()
                .limit(MAX_IDENTIFIERS)
                .toList();
    }

    /** With only one dot it may as well be a quantity. */
    private static boolean isFullVersion(String token) {
        return Words.VERSION.matcher(token).matches() && token.indexOf('.') != token.lastIndexOf('.');
    }
}
