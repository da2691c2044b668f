package io.fetchcache.convert.html.content;

import io.fetchcache.convert.ConversionBudget;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Document;

/**
 * The trained trees, in the three stages that they run in. Immutable.
 *
 * @param pageTypes for each {@link PageType} in order, the chance that a page is of that type
 * @param firstRound the chance that a block is content, judged by the page's layout
 * @param secondRound the same chance, judged also by the first scores of the blocks around it
 */
record Model(List<BoostedTrees> pageTypes, BoostedTrees firstRound, BoostedTrees secondRound) {
    /** Holds the trees in the order above. An empty line separates one set of trees from the next. */
    static final String FILE = "model.txt";

    static Model load() {
        try (InputStream in = Objects.requireNonNull(Model.class.getResourceAsStream(FILE), FILE)) {
            String[] sections = new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n\n", -1);
            return of(Arrays.stream(sections).map(BoostedTrees::parse).toList());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + FILE, e);
        }
    }

    static Model of(List<BoostedTrees> stages) {
        int types = PageType.ALL.length;
        return new Model(stages.subList(0, types), stages.get(types), stages.get(types + 1));
    }

    /** The names of the page's features and then of a block's. The file lists them, so that a test notices a change. */
    static List<String> featureNames() {
        Document page = Document.createShell("");
        page.body().text("text");
        ConversionBudget budget = ConversionBudget.unlimited();
        PageLayout layout = new PageLayout(new BlockTree(page, budget));
        List<String> names = new ArrayList<>();
        PageFeatures.of(layout, new FeatureVector(names));
        List<String> blockNames = new ArrayList<>();
        PageType.Chances types = new PageType.Chances(Collections.nCopies(PageType.ALL.length, 0f));
        new BlockScorer(layout, types, new FeatureVector(blockNames), budget)
                .secondRound(new float[] {1}, (block, features) -> 0);
        names.addAll(blockNames);
        return names;
    }

    Scores score(PageLayout layout, ConversionBudget budget) {
        PageType.Chances types = classify(pageTypes, layout);
        BlockScorer scorer = new BlockScorer(layout, types, new FeatureVector(), budget);
        float[] first = scorer.firstRound((block, features) -> firstRound.score(features));
        return new Scores(layout, types, scorer.secondRound(first, (block, features) -> secondRound.score(features)));
    }

    static PageType.Chances classify(List<BoostedTrees> pageTypes, PageLayout layout) {
        FeatureVector features = PageFeatures.of(layout, new FeatureVector());
        // Too few forums are labelled for the trees to tell a long thread from an article with comments.
        boolean forum = layout.tree.declared.is(DeclaredMetadata.Type.FORUM);
        List<Float> chances = new ArrayList<>();
        for (PageType type : PageType.ALL) {
            float chance = pageTypes.get(chances.size()).score(features);
            chances.add(!forum || type == PageType.REFERENCE ? chance : type == PageType.DISCUSSION ? 1 : 0);
        }
        return new PageType.Chances(chances);
    }
}
