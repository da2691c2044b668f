package io.fetchcache.convert.html.content;

import io.fetchcache.bench.LabelledPage;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.convert.html.content.Booster.Example;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.jsoup.nodes.Document;

/** A labelled page on its way through the model's stages, which gives the examples for each in turn. */
final class TrainingPage {
    /** Lighter blocks are sampled and stand for the others, which makes training several times faster. */
    private static final float MIN_WEIGHT = 0.005f;

    private static final float WEIGHT_OF_SHORTENED = 0.5f;
    private static final int MIN_SHORT_ARTICLE_WORDS = 60;
    private static final int MAX_SHORT_ARTICLE_WORDS = 300;
    private static final float MANUAL_WEIGHT = 0.15f;

    final LabelledPage source;
    final PageLayout layout;
    final BlockLabels labels;
    private final float pageWeight;
    private final FeatureVector pageFeatures;
    private PageType.Chances types = new PageType.Chances(List.of());
    private float[] firstScores = {};

    TrainingPage(LabelledPage source, PageLayout layout, BlockLabels labels, float pageWeight) {
        this.source = source;
        this.layout = layout;
        this.labels = labels;
        this.pageWeight = pageWeight;
        pageFeatures = PageFeatures.of(layout, new FeatureVector());
    }

    static TrainingPage of(LabelledPage source) {
        PageLayout layout = layoutOf(parse(source));
        return new TrainingPage(source, layout, BlockLabels.of(source, layout), 1);
    }

    static Document parse(LabelledPage source) {
        Document page = source.parse();
        HtmlToMarkdown.prepare(page);
        return page;
    }

    static PageLayout layoutOf(Document page) {
        return new PageLayout(new BlockTree(page, ConversionBudget.unlimited()));
    }

    /** A long article with only the start of its text. It teaches that the longest prose need not be the content. */
    Optional<TrainingPage> shortened() {
        String text = source.string("text");
        if (!source.string("type").equals("article") || Alignment.wordsOf(text).size() <= MAX_SHORT_ARTICLE_WORDS) {
            return Optional.empty();
        }
        int wordsLeft = new Random(text.hashCode()).nextInt(MIN_SHORT_ARTICLE_WORDS, MAX_SHORT_ARTICLE_WORDS);
        List<String> texts = BlockLabels.texts(layout);
        boolean[] kept = new boolean[texts.size()];
        StringBuilder mainText = new StringBuilder();
        for (int block = 0; block < kept.length; block++) {
            boolean content = labels.content()[block] > 0.5f;
            kept[block] = !content || wordsLeft > 0;
            if (content && kept[block]) {
                wordsLeft -= Alignment.wordsOf(texts.get(block)).size();
                mainText.append(texts.get(block)).append(' ');
            }
        }
        Document page = parse(source);
        Pruner.prune(layoutOf(page), kept);
        PageLayout shorter = layoutOf(page);
        return Optional.of(new TrainingPage(
                source, shorter, BlockLabels.ofText(mainText.toString(), shorter), WEIGHT_OF_SHORTENED));
    }

    /** Pages that are labelled with snippets have no type, but none of them is a manual. */
    List<Example> typeExamples(PageType type) {
        boolean manual = source.style() == LabelledPage.Style.MANUAL;
        if (source.style() == LabelledPage.Style.SNIPPETS && type != PageType.REFERENCE) {
            return List.of();
        }
        boolean matches = switch (manual ? "documentation" : source.string("type")) {
            case "documentation" -> type == PageType.REFERENCE;
            case "article" -> type == PageType.ARTICLE;
            case "forum" -> type == PageType.DISCUSSION;
            case "listing", "collection" -> type == PageType.LISTING;
            case "product" -> type == PageType.PRODUCT;
            default -> false;
        };
        return List.of(
                new Example(pageFeatures.toArray(), matches ? 1 : 0, manual ? MANUAL_WEIGHT : Math.min(1, pageWeight)));
    }

    /** The trees given to each stage must not have seen this page, or the next stage would trust them too much. */
    List<Example> firstRoundExamples(List<BoostedTrees> pageTypes) {
        types = Model.classify(pageTypes, layout);
        List<Example> examples = new ArrayList<>();
        scorer().firstRound(collectInto(examples));
        return examples;
    }

    List<Example> secondRoundExamples(BoostedTrees firstRound) {
        BlockScorer scorer = scorer();
        firstScores = scorer.firstRound((block, features) -> firstRound.score(features));
        List<Example> examples = new ArrayList<>();
        scorer.secondRound(firstScores, collectInto(examples));
        return examples;
    }

    Scores scores(BoostedTrees secondRound) {
        return new Scores(
                layout, types, scorer().secondRound(firstScores, (block, features) -> secondRound.score(features)));
    }

    private BlockScorer scorer() {
        return new BlockScorer(layout, types, new FeatureVector(), ConversionBudget.unlimited());
    }

    private BlockScorer.Classifier collectInto(List<Example> examples) {
        Random random = new Random(source.id().hashCode());
        return (block, features) -> {
            float weight = pageWeight * labels.weight()[block];
            if (weight > MIN_WEIGHT * random.nextFloat()) {
                examples.add(new Example(features.toArray(), labels.content()[block], Math.max(weight, MIN_WEIGHT)));
            }
            return 0;
        };
    }
}
