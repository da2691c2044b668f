package io.fetchcache.convert.html.content;

import io.fetchcache.bench.LabelledPage;
import io.fetchcache.convert.html.content.Booster.Example;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Trains the stages of the selection {@link Model} in turn, and cross-validates each. It is in the converter's package
 * because the features are not public. The same pages in the same order give the same model.
 */
public final class ModelTrainer {
    private static final int FOLDS = 4;
    private static final String CREDITS = """
            # Written by SelectionTrainer. Trained on parts of these data sets; NOTICE has their addresses and licences.
            # - Web Content Extraction Benchmark, by Murrough Foley (CC BY 4.0)
            # - Article extraction benchmark, copyright 2020 Scrapinghub (MIT)
            # - Trafilatura's evaluation pages, labelled by Adrien Barbaresi and contributors (Apache-2.0)
            # - Manuals from Debian 12's documentation packages, each under its own licence
            """;
    private static final Booster.Settings PAGE_TYPE = new Booster.Settings(120, 0.15, 0.12, 1);
    private static final Booster.Settings FIRST_ROUND = new Booster.Settings(120, 0.1, 0.1, 1);
    private static final Booster.Settings SECOND_ROUND = new Booster.Settings(300, 0.06, 0.08, 1);

    private final List<TrainingPage> pages;
    /** The text of each stage's trees, as trained on all pages. */
    final List<String> sections = new ArrayList<>();

    ModelTrainer(List<TrainingPage> pages) {
        this.pages = pages;
    }

    /** Writes the model, and each page's Markdown as selected by trees that have not seen the page's site. */
    public static void train(List<LabelledPage> labelled, Path modelFolder, Path markdownFolder) throws IOException {
        List<TrainingPage> originals = labelled.stream().map(TrainingPage::of).toList();
        List<TrainingPage> pages = new ArrayList<>(originals);
        originals.forEach(page -> page.shortened().ifPresent(pages::add));
        ModelTrainer trainer = new ModelTrainer(pages);
        List<BoostedTrees> secondRound = trainer.trainStages();
        trainer.save(modelFolder);
        for (TrainingPage page : originals) {
            Scores scores = page.scores(secondRound.get(fold(page)));
            Pruner.prune(page.layout, BlockSelector.select(page.layout, scores));
            Path folder = markdownFolder.resolve(page.source.set().getFileName());
            page.source.save(MarkdownWriter.write(page.layout.tree.body.element), folder);
        }
    }

    /** Returns the last stage's trees for each fold. */
    List<BoostedTrees> trainStages() {
        List<List<BoostedTrees>> types = new ArrayList<>();
        for (PageType type : PageType.ALL) {
            types.add(trainStage("Page type " + type, PAGE_TYPE, page -> page.typeExamples(type)));
        }
        List<BoostedTrees> first = trainStage(
                "First round",
                FIRST_ROUND,
                page -> page.firstRoundExamples(
                        types.stream().map(folds -> folds.get(fold(page))).toList()));
        return trainStage("Second round", SECOND_ROUND, page -> page.secondRoundExamples(first.get(fold(page))));
    }

    /** Adds the stage to the model. Returns, for each fold, trees that are trained on all the other folds. */
    private List<BoostedTrees> trainStage(
            String name, Booster.Settings settings, Function<TrainingPage, List<Example>> examplesOf) {
        List<Example> examples = new ArrayList<>();
        List<Integer> folds = new ArrayList<>();
        for (TrainingPage page : pages) {
            for (Example example : examplesOf.apply(page)) {
                examples.add(example);
                folds.add(fold(page));
            }
        }
        Booster booster = new Booster(examples, settings);
        sections.add("# " + name + "\n" + booster.train(example -> true));
        return IntStream.range(0, FOLDS)
                .mapToObj(fold -> BoostedTrees.parse(booster.train(example -> folds.get(example) != fold)))
                .toList();
    }

    void save(Path folder) throws IOException {
        String header = CREDITS + "# Features: " + String.join(" ", Model.featureNames()) + "\n";
        Files.writeString(
                Files.createDirectories(folder).resolve(Model.FILE), header + String.join("\n\n", sections) + "\n");
    }

    static int fold(TrainingPage page) {
        return page.source.fold(FOLDS);
    }
}
