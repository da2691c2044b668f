package io.fetchcache.bench.extraction;

import io.fetchcache.bench.LabelledPage;
import io.fetchcache.convert.html.content.ModelTrainer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * The command that trains the model which selects main content. It also writes cross-validated Markdown for each
 * training page. Score that to judge a change, and leave the held-out pages for the end.
 */
public final class SelectionTrainer {
    private SelectionTrainer() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 3) {
            throw new IllegalArgumentException("Expected: MODEL_FOLDER CROSS_VALIDATION_FOLDER SET_FOLDER...");
        }
        List<LabelledPage> pages = Arrays.stream(arguments)
                .skip(2)
                .flatMap(set -> LabelledPage.readSet(Path.of(set)).stream())
                .filter(page -> !page.isHeldOut())
                .toList();
        ModelTrainer.train(pages, Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.printf("Trained on %d pages.%n", pages.size());
    }
}
