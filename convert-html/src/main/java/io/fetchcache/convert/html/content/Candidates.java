package io.fetchcache.convert.html.content;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * The blocks of one page, as the model sees them. Public so that the trainer uses the very same features, and no
 * stable API. Not thread-safe.
 */
public final class Candidates {
    /** A block that scores less in the first round is not looked at again. Most menu items end here. */
    public static final float HOPELESS = 0.02f;

    private final Outline outline;
    private final Survey survey;
    private final LayoutFeatures layout;
    private final Row row = new Row();

    public Candidates(Document page) {
        outline = new Outline(page);
        survey = new Survey(outline);
        layout = new LayoutFeatures(survey);
    }

    /** The names of the second round's features, which begin with those of the first. */
    public static List<String> featureNames() {
        Document page = Document.createShell("");
        page.body().text("text");
        Candidates candidates = new Candidates(page);
        List<String> names = new ArrayList<>();
        candidates.row.names = names;
        candidates.secondRound(new float[] {1}, (block, features, length) -> 0);
        return names;
    }

    /** Scores one block from the first {@code length} features of an array that is reused afterwards. */
    @FunctionalInterface
    public interface Scorer {
        float score(int block, int[] features, int length);
    }

    public int count() {
        return outline.blocks.size();
    }

    public String text(int block) {
        Block range = outline.blocks.get(block);
        StringBuilder text = new StringBuilder();
        for (Node leaf : outline.leaves.subList(range.firstLeaf, range.endLeaf)) {
            text.append(leaf instanceof TextNode node ? node.getWholeText() : "")
                    .append(' ');
        }
        return text.toString();
    }

    /** Scores every block by the page's layout. */
    public float[] firstRound(Scorer scorer) {
        float[] scores = new float[count()];
        for (int i = 0; i < scores.length; i++) {
            row.length = 0;
            layout.describe(i, row);
            scores[i] = scorer.score(i, row.values, row.length);
        }
        return scores;
    }

    /** Scores the blocks again, now knowing how those around each one fared. */
    public float[] secondRound(float[] firstScores, Scorer scorer) {
        ContextFeatures context = new ContextFeatures(survey, firstScores);
        float[] scores = firstScores.clone();
        for (int i = 0; i < scores.length; i++) {
            if (firstScores[i] >= HOPELESS) {
                row.length = 0;
                layout.describe(i, row);
                context.describe(i, row);
                scores[i] = scorer.score(i, row.values, row.length);
            }
        }
        return scores;
    }

    /** Which blocks to keep, given their final scores. */
    public boolean[] choose(float[] scores) {
        return Choice.of(survey, scores);
    }

    /** Removes the other blocks from the document, and returns the element that holds what is left. */
    public Element keep(boolean[] kept) {
        Pruner.prune(survey, kept);
        return outline.body.element;
    }
}
