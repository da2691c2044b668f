package io.fetchcache.convert.html.content;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds a page's labelled main text among its blocks, which turns one label for the page into one for each block. */
final class Alignment {
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);
    /** A shorter match counts only when it is a whole block, or close to the match before it. */
    private static final int SURE_MATCH = 5;

    private static final int NEARBY_WORDS = 150;

    /** For each block, its number of words and how many of them are main text. */
    final int[] words;

    final int[] matched;
    final int wantedWords;

    private final List<String> page = new ArrayList<>();
    private final List<Integer> blockOfWord = new ArrayList<>();
    private final List<String> wanted;
    private final boolean[] used;

    Alignment(List<String> blocks, String mainText) {
        words = new int[blocks.size()];
        matched = new int[blocks.size()];
        Map<String, List<Integer>> places = new HashMap<>();
        for (int block = 0; block < blocks.size(); block++) {
            for (String word : wordsOf(blocks.get(block))) {
                places.computeIfAbsent(word, unused -> new ArrayList<>()).add(page.size());
                page.add(word);
                blockOfWord.add(block);
                words[block]++;
            }
        }
        wanted = wordsOf(mainText);
        wantedWords = wanted.size();
        used = new boolean[page.size()];
        tile(places);
    }

    static List<String> wordsOf(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** Takes the longest match each time and uses each word once, so only one copy of a repeated text is content. */
    private void tile(Map<String, List<Integer>> places) {
        int previousEnd = 0;
        for (int next = 0; next < wanted.size(); ) {
            int best = 0;
            int bestLength = 0;
            for (int place : places.getOrDefault(wanted.get(next), List.of())) {
                int length = matchLength(place, next);
                int gap = Math.abs(place - previousEnd);
                boolean better = length > bestLength || (length == bestLength && gap < Math.abs(best - previousEnd));
                if (length > 0 && better && isCredible(place, length, gap)) {
                    best = place;
                    bestLength = length;
                }
            }
            for (int place = best; place < best + bestLength; place++) {
                used[place] = true;
                matched[blockOfWord.get(place)]++;
                previousEnd = place + 1;
            }
            next += Math.max(1, bestLength);
        }
    }

    private int matchLength(int place, int next) {
        int length = 0;
        while (place + length < page.size()
                && next + length < wanted.size()
                && !used[place + length]
                && page.get(place + length).equals(wanted.get(next + length))) {
            length++;
        }
        return length;
    }

    private boolean isCredible(int place, int length, int gap) {
        int block = blockOfWord.get(place);
        boolean wholeBlock = (place == 0 || blockOfWord.get(place - 1) != block) && length >= words[block];
        return length >= SURE_MATCH || gap <= length * length || (wholeBlock && (length > 2 || gap < NEARBY_WORDS));
    }
}
