package io.fetchcache.bench.extraction;

import io.fetchcache.bench.extraction.Booster.Example;
import io.fetchcache.convert.html.content.Candidates;
import io.fetchcache.convert.html.content.Forest;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;

/**
 * Trains the model that selects main content. The same sets, in the same order, give the same model.
 *
 * <p>It also writes each training page's Markdown as selected by a model that has not seen the page's site. Score
 * those to judge a change, and leave the held-out pages for the end.
 */
public final class SelectionTrainer {
    private static final int FOLDS = 4;
    private static final int FIRST_ROUND_TREES = 140;
    private static final int SECOND_ROUND_TREES = 300;

    private final List<TrainingPage> originals;
    private final List<TrainingPage> pages;

    private SelectionTrainer(List<TrainingPage> originals) {
        this.originals = originals;
        pages = new ArrayList<>(originals);
        originals.stream()
                .filter(TrainingPage::isLongArticle)
                .map(TrainingPage::shortened)
                .forEach(pages::add);
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 3) {
            throw new IllegalArgumentException("Expected: MODEL_FOLDER CROSS_VALIDATION_FOLDER SET_FOLDER...");
        }
        List<TrainingPage> pages = Arrays.stream(arguments)
                .skip(2)
                .flatMap(set -> LabelledPage.readSet(Path.of(set)).stream())
                .filter(page -> !page.isHeldOut())
                .map(TrainingPage::new)
                .toList();
        new SelectionTrainer(pages).train(Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.printf("Trained on %d pages.%n", pages.size());
    }

    private void train(Path modelFolder, Path markdownFolder) throws IOException {
        List<Forest> first = crossValidated(page -> page.firstExamples, FIRST_ROUND_TREES);
        pages.forEach(page -> page.scoreFirstRound(first.get(page.source.fold(FOLDS))));
        save(modelFolder.resolve(Forest.FIRST_ROUND_FILE), page -> page.firstExamples, FIRST_ROUND_TREES);
        save(modelFolder.resolve(Forest.SECOND_ROUND_FILE), page -> page.secondExamples, SECOND_ROUND_TREES);

        List<Forest> second = crossValidated(page -> page.secondExamples, SECOND_ROUND_TREES);
        for (TrainingPage page : originals) {
            Element content = page.select(second.get(page.source.fold(FOLDS)));
            page.source.save(MarkdownWriter.write(content), markdownFolder);
        }
    }

    /** For each fold, a forest that is trained on all the other folds. */
    private List<Forest> crossValidated(Function<TrainingPage, List<Example>> examples, int trees) {
        return IntStream.range(0, FOLDS)
                .mapToObj(fold -> pages.stream()
                        .filter(page -> page.source.fold(FOLDS) != fold)
                        .flatMap(page -> examples.apply(page).stream())
                        .toList())
                .map(others -> new Forest(Booster.train(others, trees)))
                .toList();
    }

    private void save(Path file, Function<TrainingPage, List<Example>> examples, int trees) throws IOException {
        List<Example> all = pages.stream().map(examples).flatMap(List::stream).toList();
        List<String> features = Candidates.featureNames().subList(0, all.get(0).features().length);
        List<String> lines = new ArrayList<>();
        lines.add("# Written by SelectionTrainer. NOTICE credits the data. The next line names the features.");
        lines.add("# " + String.join(" ", features));
        lines.addAll(Booster.train(all, trees));
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, String.join("\n", lines) + "\n");
    }
}
