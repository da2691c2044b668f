package io.fetchcache.convert.html.content;

import io.fetchcache.bench.LabelledPage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A page's label turned into one for each of its blocks.
 *
 * @param content the share of each block that is content
 * @param weight how much each block matters, about 1 for the whole page; 0 where the label does not tell
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BlockLabels(float[] content, float[] weight) {
    /** Keeps the blocks of a page with very little main text from outweighing whole other pages. */
    private static final int SMOOTHING_WORDS = 300;
    /** A stray "Share" or a missing name bothers a reader more than its one word says. */
    private static final int WORDS_PER_BLOCK = 2;

    private static final float MAX_WEIGHT = 0.25f;
    /** The pages of one manual are much alike, so each counts for less than a page from a site of its own. */
    private static final float MANUAL_WEIGHT = 0.4f;

    private static final int SMOOTHING_BLOCKS = 5;
    private static final float SNIPPET_WEIGHT = 0.22f;

    private BlockLabels(int blocks) {
        this(new float[blocks], new float[blocks]);
    }

    static BlockLabels of(LabelledPage page, PageLayout layout) {
        return switch (page.style()) {
            case TEXT -> ofText(page.string("text"), layout);
            case MANUAL -> ofManual(page, layout);
            case SNIPPETS -> ofSnippets(page, layout);
        };
    }

    static List<String> texts(PageLayout layout) {
        return layout.blocks.stream().map(layout.tree::text).toList();
    }

    /** A block weighs what it would change in its page's F1. A page whose text is not in its HTML teaches nothing. */
    static BlockLabels ofText(String mainText, PageLayout layout) {
        Alignment alignment = new Alignment(texts(layout), mainText);
        BlockLabels labels = new BlockLabels(layout.blocks.size());
        boolean aligned = 2 * Arrays.stream(alignment.matched).sum() > alignment.wantedWords;
        for (int i = 0; aligned && i < labels.content.length; i++) {
            float words = alignment.words[i];
            if (words > 0) {
                labels.content[i] = alignment.matched[i] / words;
                labels.weight[i] =
                        Math.min((words + WORDS_PER_BLOCK) / (alignment.wantedWords + SMOOTHING_WORDS), MAX_WEIGHT);
            }
        }
        return labels;
    }

    /** The stretch of the page that holds the blocks to keep is content, less the blocks to drop. All blocks weigh alike. */
    private static BlockLabels ofManual(LabelledPage page, PageLayout layout) {
        List<String> texts = texts(layout).stream().map(BlockLabels::letters).toList();
        Set<String> keep =
                page.strings("keep").stream().map(BlockLabels::letters).collect(Collectors.toSet());
        Set<String> drop =
                page.strings("drop").stream().map(BlockLabels::letters).collect(Collectors.toSet());
        Subtree region = bestRegion(layout, new PrefixSums(texts.size(), i -> keep.contains(texts.get(i)) ? 4 : -1));
        BlockLabels labels = new BlockLabels(texts.size());
        float[] counts = new float[2];
        for (int i = 0; i < texts.size(); i++) {
            // Outside the region, a link with the text of a heading is an entry in a sidebar.
            boolean isContent = keep.contains(texts.get(i)) && (region.holds(i) || layout.links.at(i) == 0);
            boolean isClutter = (!region.holds(i) || drop.contains(texts.get(i))) && i != layout.title;
            labels.content[i] = isContent ? 1 : 0;
            labels.weight[i] = isContent || isClutter ? 1 : 0;
            counts[isContent ? 1 : 0] += labels.weight[i];
        }
        for (int i = 0; i < texts.size(); i++) {
            labels.weight[i] *= MANUAL_WEIGHT / (counts[(int) labels.content[i]] + SMOOTHING_BLOCKS);
        }
        return labels;
    }

    private static Subtree bestRegion(PageLayout layout, PrefixSums worth) {
        Subtree best = layout.tree.body;
        for (Subtree subtree : layout.tree.subtrees) {
            best = worth.in(subtree) >= worth.in(best) ? subtree : best;
        }
        return best;
    }

    /** The blocks that hold a snippet are known, and so are alike blocks that lie between two snippets to keep. */
    private static BlockLabels ofSnippets(LabelledPage page, PageLayout layout) {
        List<String> texts = texts(layout).stream().map(BlockLabels::letters).toList();
        BlockLabels labels = new BlockLabels(texts.size());
        for (String snippet : page.strings("drop")) {
            int[] found = holders(snippet, texts);
            Arrays.stream(found).forEach(i -> labels.weight[i] = SNIPPET_WEIGHT / found.length);
        }
        List<Integer> kept = new ArrayList<>();
        Set<Integer> groups = new HashSet<>();
        for (String snippet : page.strings("keep")) {
            int[] found = holders(snippet, texts);
            if (found.length == 1) {
                labels.content[found[0]] = 1;
                labels.weight[found[0]] = SNIPPET_WEIGHT;
                kept.add(found[0]);
                groups.add(layout.alike.first(found[0]));
            }
        }
        kept.sort(null);
        int[] between = IntStream.range(
                        kept.isEmpty() ? 0 : kept.get(0), kept.isEmpty() ? 0 : kept.get(kept.size() - 1))
                .filter(i -> labels.weight[i] == 0 && groups.contains(layout.alike.first(i)))
                .toArray();
        for (int i : between) {
            labels.content[i] = 1;
            labels.weight[i] = SNIPPET_WEIGHT / (between.length + SMOOTHING_BLOCKS);
        }
        return labels;
    }

    private static int[] holders(String snippet, List<String> texts) {
        String wanted = letters(snippet);
        return IntStream.range(0, wanted.isEmpty() ? 0 : texts.size())
                .filter(i -> texts.get(i).contains(wanted))
                .toArray();
    }

    static String letters(String text) {
        StringBuilder letters = new StringBuilder();
        text.chars().filter(Character::isLetterOrDigit).forEach(c -> letters.append((char) Character.toLowerCase(c)));
        return letters.toString();
    }
}
