package io.fetchcache.convert.html.content;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What is measured once for a whole page: running totals, groups of alike blocks, the title and the densest prose. */
final class PageLayout {
    /** How much less the prose of a sidebar or a comment counts in finding where the page's prose is. */
    private static final int CLUTTER_DISCOUNT = 8;

    private static final int MIN_ARTICLE_SIZE = 200;
    private static final long AROUND_LOGO =
            MarkupHint.bits(MarkupHint.LOGO, MarkupHint.NAVIGATION, MarkupHint.SITE_LANDMARK);

    final BlockTree tree;
    final List<TextBlock> blocks;
    final PrefixSums size;
    /** The text that has no {@link MarkupHint#CLUTTER} hint. */
    final PrefixSums unmarked;

    final PrefixSums prose;
    final PrefixSums links;
    final PrefixSums code;
    final PrefixSums headings;
    final PrefixSums prices;
    final PrefixSums teasers;

    /** Blocks with the same path from the body: all the paragraphs of an article, all the names in a grid. */
    final BlockGroups alike;

    /** The block that is most likely the page's title, or -1. */
    final int title;
    /** For each block, the last heading at or before it, or -1. */
    final int[] heading;
    /** The subtree with the most {@link #nearProse}. */
    final Subtree densest;

    /** The innermost element that the page marks as its main part and that holds most of what is so marked. */
    final @Nullable Subtree main;

    /** The {@code article} that holds the title and some text, or else the body. */
    final Subtree ownArticle;

    private final long visibleSize;
    private final long[] nearProse;
    private final Subtree[] titleBranches;
    private final Subtree[] densestBranches;

    PageLayout(BlockTree tree) {
        this.tree = tree;
        blocks = tree.blocks;
        size = sum(block -> block.size);
        links = sum(block -> block.linkSize);
        code = sum(block -> block.codeSize);
        headings = count(TextBlock::isHeading);
        prices = count(TextBlock::isPrice);
        teasers = count(TextBlock::isTeaser);
        title = findTitle();
        main = findMain();
        ownArticle = findOwnArticle();
        new HintInheritance(size, links, sum(TextBlock::proseSize), title).applyTo(tree, ownArticle);
        unmarked = sum(block -> block.subtree.clutterHints() == 0 ? block.size : 0);
        visibleSize = total(block -> block.subtree.clutterHints() == 0 && block.subtree.hiddenRoot == null);
        prose = new PrefixSums(blocks.size(), i -> blocks.get(i).proseSize() / (isAside(i) ? CLUTTER_DISCOUNT : 1));
        alike = new BlockGroups(blocks.size(), i -> blocks.get(i).subtree.line.path);
        heading = lastAtOrBefore(TextBlock::isHeading);
        nearProse = new long[tree.subtrees.size()];
        densest = findDensest();
        titleBranches = branches(subtree -> subtree.holds(title));
        densestBranches = branches(subtree -> subtree.holds(densest));
    }

    PrefixSums sum(ToIntFunction<TextBlock> measure) {
        return new PrefixSums(blocks.size(), i -> measure.applyAsInt(blocks.get(i)));
    }

    PrefixSums count(Predicate<TextBlock> counted) {
        return new PrefixSums(blocks.size(), i -> counted.test(blocks.get(i)) ? 1 : 0);
    }

    /** For each block, the last one at or before it that passes the test, or -1. */
    int[] lastAtOrBefore(Predicate<TextBlock> wanted) {
        int[] found = new int[blocks.size()];
        for (int i = 0, last = -1; i < found.length; i++) {
            last = wanted.test(blocks.get(i)) ? i : last;
            found[i] = last;
        }
        return found;
    }

    /** The size of all the blocks that pass the test. */
    long total(Predicate<TextBlock> counted) {
        long total = 0;
        for (TextBlock block : blocks) {
            total += counted.test(block) ? block.size : 0;
        }
        return total;
    }

    /** The sizes of the chosen blocks. One with no letters still counts. */
    PrefixSums sizesOf(boolean[] chosen) {
        return new PrefixSums(chosen.length, i -> chosen[i] ? Math.max(1, size.at(i)) : 0);
    }

    /** A page that hides most of its text only waits for a script to show it, so that text does not count as hidden. */
    boolean isHidden(Subtree subtree) {
        return subtree.hiddenRoot != null && unmarked.in(subtree.hiddenRoot) <= 2 * visibleSize;
    }

    /** The prose in a subtree's children and, counting half, in its grandchildren. */
    long nearProse(Subtree subtree) {
        return nearProse[subtree.index];
    }

    /** The outermost subtree around this one that does not hold the page's title. */
    Subtree branchFromTitle(Subtree subtree) {
        return titleBranches[subtree.index];
    }

    /** The outermost subtree around this one that does not hold the densest prose. */
    Subtree branchFromDensest(Subtree subtree) {
        return densestBranches[subtree.index];
    }

    private Subtree[] branches(Predicate<Subtree> isTrunk) {
        Subtree[] branches = new Subtree[tree.subtrees.size()];
        for (Subtree subtree : tree.subtrees) {
            boolean forks = subtree.isBody() || isTrunk.test(subtree.parent);
            branches[subtree.index] = forks ? subtree : branches[subtree.parent.index];
        }
        return branches;
    }

    private boolean isAside(int block) {
        Subtree subtree = blocks.get(block).subtree;
        return subtree.clutterHints() != 0 || isHidden(subtree) || (block < title && tree.declared.isArticle());
    }

    private @Nullable Subtree findMain() {
        Subtree best = null;
        for (Subtree subtree : tree.subtrees) {
            if (subtree.has(MarkupHint.MAIN_LANDMARK) && subtree.blocks() > 0) {
                boolean inner = best != null && best.holds(subtree) && 2 * size.in(subtree) > size.in(best);
                best = best == null || inner || size.in(subtree) > size.in(best) ? subtree : best;
            }
        }
        return best;
    }

    private Subtree findOwnArticle() {
        Subtree article = tree.body;
        for (Subtree up = title < 0 ? article : blocks.get(title).subtree; !up.isBody(); up = up.parent) {
            article = up.has(MarkupHint.ARTICLE_LANDMARK) ? up : article;
        }
        return size.in(article) >= MIN_ARTICLE_SIZE ? article : tree.body;
    }

    private int findTitle() {
        int best = -1;
        int bestScore = 2;
        for (int i = 0; i < blocks.size(); i++) {
            TextBlock block = blocks.get(i);
            if (block.isHeading() || block.subtree.has(MarkupHint.TITLE)) {
                int score = titleScore(block);
                best = score > bestScore ? i : best;
                bestScore = Math.max(score, bestScore);
            }
        }
        return best;
    }

    /** A site's name is often an {@code h1} too, but then it is a logo or a link to the home page. */
    private int titleScore(TextBlock block) {
        int score = block.headingLevel() == 1 ? 6 : block.isHeading() ? 0 : -2;
        // A cookie dialog may have the page's only h1.
        boolean legal = (block.textHints & TextHint.LEGAL.bit()) != 0;
        score += tree.declared.title.contains(block.openingHash) ? 4 : legal ? -4 : 0;
        score += tree.declared.headline.contains(block.openingHash) ? 4 : 0;
        score -= block.linkSize - block.samePageLinkSize == block.size ? 5 : 0;
        return isLogo(block.subtree.line) ? score - 6 : score;
    }

    private static boolean isLogo(Subtree heading) {
        return heading.has(MarkupHint.LOGO) || (heading.parent.hints & AROUND_LOGO) != 0;
    }

    private Subtree findDensest() {
        Subtree best = tree.body;
        for (int i = 0; i < blocks.size(); i++) {
            Subtree parent = blocks.get(i).subtree.enclosing;
            nearProse[parent.index] += prose.at(i);
            nearProse[parent.enclosing.index] += prose.at(i) / 2;
            best = nearProse(parent) > nearProse(best) ? parent : best;
            best = nearProse(parent.enclosing) > nearProse(best) ? parent.enclosing : best;
        }
        return best;
    }
}
