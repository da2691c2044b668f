package io.fetchcache.convert.html.content;

import java.util.List;
import java.util.function.Predicate;

/** Keeps what makes a thread readable: the opening post, every post's text, and each post's author and votes. */
final class DiscussionRules {
    private static final int MAX_VOTES_SIZE = 12;
    private static final int MAX_AUTHOR_SIZE = 50;
    private static final int MAX_POST_BLOCKS = 30;
    private static final float MIN_OPENING_SCORE = 0.03f;
    /** Blocks that lie where the kept text of other posts does are posts too, once this share of them is kept. */
    private static final float MIN_KEPT_SHARE = 0.5f;

    private final PageLayout layout;
    private final List<TextBlock> blocks;
    private final Scores scores;
    private final boolean[] kept;

    private DiscussionRules(PageLayout layout, Scores scores, boolean[] kept) {
        this.layout = layout;
        this.blocks = layout.blocks;
        this.scores = scores;
        this.kept = kept;
    }

    static void apply(PageLayout layout, Scores scores, boolean[] kept) {
        DiscussionRules rules = new DiscussionRules(layout, scores, kept);
        rules.keepOpeningPost();
        rules.keepShortPosts();
        rules.dropSignaturesAndProfiles();
        rules.keepFirstInEachPost(DiscussionRules::isVotes);
        rules.keepFirstInEachPost(DiscussionRules::isAuthor);
    }

    /** The opening post is often marked up unlike the replies, so the model takes it for a preamble. */
    private void keepOpeningPost() {
        if (layout.title < 0) {
            return;
        }
        Subtree title = blocks.get(layout.title).subtree;
        for (int i = layout.title + 1; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            if (block.proseSize() > 0 && block.isUnmarkedIn(title) && scores.of(i) > MIN_OPENING_SCORE) {
                keepAlikeSiblings(i);
                return;
            }
        }
    }

    private void keepAlikeSiblings(int paragraph) {
        Subtree post = blocks.get(paragraph).subtree.line.parent;
        for (int i = post.first; i < post.end; i++) {
            kept[i] |= layout.alike.first(i) == layout.alike.first(paragraph)
                    || blocks.get(i).type() == ElementType.CODE;
        }
    }

    private void keepShortPosts() {
        long[] keptProse = layout.alike.sum(i -> kept[i] ? blocks.get(i).proseSize() : 0);
        long[] sizes = layout.alike.sum(layout.size::at);
        for (int i = 0; i < kept.length; i++) {
            int group = layout.alike.first(i);
            kept[i] |= keptProse[group] > MIN_KEPT_SHARE * sizes[group];
        }
    }

    private void dropSignaturesAndProfiles() {
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            // An avatar's initial, or a figure from a profile, such as the date of joining, whose label is an icon.
            boolean profile = block.subtree.isIn(MarkupHint.BYLINE)
                    && (block.size == 1
                            || (block.type() == ElementType.ITEM
                                    && block.digits > 0
                                    && block.linkSize == 0
                                    && block.size <= MAX_AUTHOR_SIZE));
            kept[i] &= !profile && (!block.subtree.isIn(MarkupHint.SIGNATURE) || block.codeSize > 0);
        }
    }

    /** A block's post is the smallest element that holds both the block and a kept sentence. */
    private void keepFirstInEachPost(Predicate<TextBlock> wanted) {
        PrefixSums sentences = new PrefixSums(kept.length, i -> kept[i] && isSentence(blocks.get(i)) ? 1 : 0);
        Subtree[] posts = new Subtree[layout.tree.subtrees.size()];
        for (Subtree subtree : layout.tree.subtrees) {
            boolean isPost = subtree.isBody() || sentences.in(subtree) > 0;
            posts[subtree.index] = isPost ? subtree : posts[subtree.parent.index];
        }
        boolean[] done = new boolean[posts.length];
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            Subtree post = posts[block.subtree.index];
            // A post's author is often in a sidebar of the post.
            long marks = block.subtree.clutterHints() & ~post.clutterHints() & ~MarkupHint.SIDEBAR.bit();
            boolean onePost = 2 * layout.size.in(post) < layout.size.total() || post.blocks() <= MAX_POST_BLOCKS;
            if (marks == 0
                    && onePost
                    && !done[post.index]
                    && block.type() != ElementType.CONTROL
                    && wanted.test(block)) {
                kept[i] = true;
                done[post.index] = true;
            }
        }
    }

    private static boolean isSentence(TextBlock block) {
        return (block.stops > 0 || block.proseSize() > 0) && !block.subtree.isIn(MarkupHint.BYLINE);
    }

    /** A single letter is the stand-in for an avatar. */
    private static boolean isAuthor(TextBlock block) {
        boolean marked = ((block.subtree.allHints | block.inlineHints) & MarkupHint.BYLINE.bit()) != 0;
        return marked && block.linkSize > 1 && block.size > block.digits && block.size <= MAX_AUTHOR_SIZE;
    }

    private static boolean isVotes(TextBlock block) {
        boolean marked = ((block.subtree.allHints | block.inlineHints) & MarkupHint.VOTES.bit()) != 0;
        return marked && block.digits > 0 && block.size <= MAX_VOTES_SIZE;
    }
}
