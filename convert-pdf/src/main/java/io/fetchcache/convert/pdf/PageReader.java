package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.FetchException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;

/** Reads the pages of one document, each into a {@link Page}. */
final class PageReader {
    private static final int MAX_FIGURES = 500;
    private static final float MIN_FIGURE_SIZE = 12;

    private final ConversionBudget budget;
    private final FileMemory memory;
    private final Workload workload;
    private final Set<COSStream> pictureForms = new HashSet<>();
    private final Fonts fonts;
    private final StructureTree structure;
    private final Destinations destinations;
    private final Set<COSBase> hiddenLayers = new HashSet<>();
    private final List<Integer> damagedPages = new ArrayList<>();

    PageReader(PDDocument document, FileMemory memory, Workload workload, ConversionBudget budget) {
        this.workload = workload;
        this.memory = memory;
        COSDictionary catalog = document.getDocumentCatalog().getCOSObject();
        this.budget = budget;
        this.fonts = new Fonts(workload, budget);
        this.structure = new StructureTree(document, budget);
        this.destinations = new Destinations(catalog, budget);
        hiddenLayers.addAll(Cos.items(Cos.dictionary(Cos.dictionary(catalog, "OCProperties"), "D"), "OFF"));
    }

    /** The numbers of the pages that could be read only in part. */
    List<Integer> damagedPages() {
        return damagedPages;
    }

    Page read(PDPage page, int number) {
        PDRectangle crop = page.getCropBox();
        Canvas canvas = new Canvas(
                Box.between(crop.getLowerLeftX(), -crop.getLowerLeftY(), crop.getUpperRightX(), -crop.getUpperRightY()),
                crop.getHeight() < page.getMediaBox().getHeight() - 1
                        || crop.getWidth() < page.getMediaBox().getWidth() - 1,
                budget);
        COSDictionary dictionary = page.getCOSObject();
        try {
            MarkedContent marks = new MarkedContent(canvas, structure.tagsOf(dictionary), hiddenLayers);
            new ContentInterpreter(canvas, fonts, marks, workload, pictureForms, budget).run(dictionary);
        } catch (FetchException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            damagedPages.add(number);
        }
        canvas.finish();
        VerticalText.turn(canvas.glyphs);
        Page read = arrange(
                number, canvas, new Annotations(dictionary, canvas, memory, budget), destinations.on(dictionary));
        workload.addGlyphs(canvas.glyphCount());
        canvas.release();
        fonts.pageEnded();
        return read;
    }

    void close() {
        fonts.clear();
    }

    /** A page's stated rotation is not needed: the direction in which most of its text runs says which way is up. */
    private Page arrange(int number, Canvas canvas, Annotations annotations, List<Destinations.Destination> places) {
        Map<Integer, List<Glyph>> byAngle = canvas.glyphs.stream()
                .collect(Collectors.groupingBy(Glyph::angle, LinkedHashMap::new, Collectors.toList()));
        int mainAngle = byAngle.entrySet().stream()
                .max(Comparator.comparingInt(entry -> entry.getValue().size()))
                .map(Map.Entry::getKey)
                .orElse(0);
        Transform upright = Transform.upright(mainAngle);
        List<Line> drawn = lines(byAngle.getOrDefault(mainAngle, List.of()), annotations, mainAngle);
        Rules rules = Rules.of(canvas, upright, drawn);
        List<Line> phrases = Phrases.of(Formulas.assemble(drawn, rules));
        LineNumbers.remove(phrases);
        Phrases.addBullets(phrases, canvas.dots().stream().map(upright::apply).toList());
        phrases.addAll(FormValues.lines(annotations.values, upright, phrases));
        Map<Integer, List<Line>> turned = new LinkedHashMap<>();
        byAngle.forEach((angle, glyphs) -> {
            if (angle != mainAngle) {
                turned.put(angle - mainAngle, Phrases.of(lines(glyphs, annotations, angle)));
            }
        });
        List<Box> figures = Stream.concat(canvas.images.stream(), canvas.curves.stream())
                .filter(box -> Math.min(box.width(), box.height()) > MIN_FIGURE_SIZE)
                .limit(MAX_FIGURES)
                .map(upright::apply)
                .toList();
        budget.checkpoint();
        return new Page(
                number,
                upright.apply(canvas.page),
                phrases,
                turned,
                rules.withoutUnderlines(phrases),
                figures,
                mainAngle == 0
                        ? places
                        : places.stream()
                                .map(place -> new Destinations.Destination(
                                        place.name(), 0, Float.NEGATIVE_INFINITY, place.level()))
                                .toList(),
                canvas.isMostlyPicture()
                        || (phrases.isEmpty() && !(canvas.images.isEmpty() && canvas.curves.isEmpty())));
    }

    private static List<Line> lines(List<Glyph> glyphs, Annotations annotations, int angle) {
        Transform upright = Transform.upright(angle);
        return Words.lines(
                glyphs,
                annotations.links.stream()
                        .map(link -> new Annotations.Link(upright.apply(link.box()), link.address()))
                        .toList());
    }
}
