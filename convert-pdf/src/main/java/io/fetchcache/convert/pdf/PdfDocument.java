package io.fetchcache.convert.pdf;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;

/**
 * The steps from a parsed file to Markdown. Each page is read ({@link PageReader}), loses its {@link RunningHeaders} and
 * is laid out ({@link PageLayout}). Then the whole gets its {@link Headings}, is joined ({@link Flow}) and is written.
 */
final class PdfDocument {
    private static final int BYTES_PER_WORD = 130;
    private static final int BYTES_PER_PHRASE = 150;
    private static final int BYTES_PER_PAGE = 600;
    private static final int MAX_PAGES_NAMED = 10;
    /** A picture with less text than this is a scan with a stamp or a page number on it. */
    private static final int MAX_TEXT_ON_A_SCAN = 25;

    private record Pending(Page page, List<RunningHeaders.Candidate> candidates, long bytes) {}

    private final ConversionBudget budget;
    private final RunningHeaders runningHeaders = new RunningHeaders();
    /** The pages around the next one to be laid out. Only their blocks are kept for longer. */
    private final Map<Integer, Pending> window = new TreeMap<>();

    private final List<List<Block>> pages = new ArrayList<>();
    private final Set<Integer> scannedPages = new TreeSet<>();
    private final Map<Integer, List<String>> looseAnchors = new HashMap<>();

    private final List<Integer> damagedPages = new ArrayList<>();
    private final DocumentProperties properties;

    private PdfDocument(DocumentProperties properties, ConversionBudget budget) {
        this.properties = properties;
        this.budget = budget;
    }

    /** Reads and lays out every page. The result holds nothing of {@code document}. */
    static PdfDocument read(PDDocument document, PageReader reader, ConversionBudget budget) {
        PdfDocument pdf = new PdfDocument(PdfProperties.of(document), budget);
        pdf.readPages(document, reader);
        return pdf;
    }

    private void readPages(PDDocument document, PageReader reader) {
        int count = 0;
        for (PDPage source : document.getPages()) {
            Page page = reader.read(source, ++count);
            long bytes = Stream.concat(
                            page.phrases().stream(),
                            page.turned().values().stream().flatMap(List::stream))
                    .mapToLong(phrase -> BYTES_PER_PHRASE + (long) BYTES_PER_WORD * phrase.words.size())
                    .sum();
            budget.allocate(bytes + BYTES_PER_PAGE, "words");
            window.put(count, new Pending(page, RunningHeaders.candidates(page), bytes));
            if (count > RunningHeaders.REACH) {
                layOutNext();
            }
        }
        reader.close();
        damagedPages.addAll(reader.damagedPages());
        while (pages.size() < count) {
            layOutNext();
        }
        window.clear();
    }

    Conversion write(String url) {
        if (pages.stream().allMatch(List::isEmpty)) {
            throw damagedPages.isEmpty() && !pages.isEmpty()
                    ? new FetchException(
                            Reason.THIN_CONTENT,
                            "The PDF has no text: it is probably scanned, and its pictures would need OCR. Look for another version.")
                    : new FetchException(Reason.ERROR, "The PDF is damaged or cut short. Look for another copy.");
        }
        Headings.markAll(pages);
        Conversion conversion = PageAnchors.movedToMarkers(
                        MarkdownWriter.convert(HtmlTree.of(flow(), budget), url, budget))
                .withProperties(properties);
        if (!scannedPages.isEmpty()) {
            conversion = conversion.withNotice("The PDF has a picture and little or no text on " + named(scannedPages)
                    + ". If that is a scan, its words are missing here.");
        }
        if (!damagedPages.isEmpty()) {
            conversion = conversion.withNotice(
                    "The PDF is damaged on " + named(damagedPages) + ", so text may be missing there.");
        }
        return conversion;
    }

    private void layOutNext() {
        int number = pages.size() + 1;
        Pending pending = Objects.requireNonNull(window.get(number));
        Page page = pending.page();
        List<List<RunningHeaders.Candidate>> nearby = window.values().stream()
                .filter(other -> other.page().number() != number)
                .map(Pending::candidates)
                .toList();
        List<Line> headers = runningHeaders.remove(page, pending.candidates(), nearby);
        List<Block> blocks = PageLayout.blocks(page, budget);
        if (page.pictured()
                && blocks.stream()
                                .mapToInt(block ->
                                        block.table == null ? block.text().length() : MAX_TEXT_ON_A_SCAN)
                                .sum()
                        < MAX_TEXT_ON_A_SCAN) {
            scannedPages.add(number);
        }
        for (Destinations.Destination destination : page.destinations()) {
            budget.checkpoint();
            if (destination.level() > 0) {
                Bookmarks.markHeading(blocks, destination);
            } else {
                target(destination, blocks)
                        .map(block -> block.anchors)
                        .orElseGet(() -> looseAnchors.computeIfAbsent(number, unused -> new ArrayList<>()))
                        .add(destination.name());
            }
        }
        for (Line header : headers) {
            blocks.add(
                    header.baseline() < page.box().centerY() ? 0 : blocks.size(),
                    Block.of(Block.Kind.ASIDE, List.of(header)));
        }
        blocks.forEach(block -> budget.allocate(block.footprint(), "text"));
        pages.add(blocks);
        Pending passed = window.remove(number - RunningHeaders.REACH);
        budget.release(passed == null ? 0 : passed.bytes());
    }

    /** The first block that reaches below a destination, in its column if there is one. */
    private static Optional<Block> target(Destinations.Destination destination, List<Block> blocks) {
        return blocks.stream()
                .filter(block ->
                        block.box.bottom() - 0.4f * block.size > destination.y() && block.box.right() > destination.x())
                .findFirst()
                .or(() -> blocks.stream().reduce((first, second) -> second));
    }

    private Deque<Block> flow() {
        Flow flow = new Flow(pages.size() > 1);
        for (int number = 1; number <= pages.size(); number++) {
            budget.checkpoint();
            String remark = !scannedPages.contains(number)
                    ? ""
                    : pages.get(number - 1).isEmpty() ? " has no text; it may be a picture" : " is mostly a picture";
            flow.addPage(
                    number, pages.set(number - 1, List.of()), remark, looseAnchors.getOrDefault(number, List.of()));
        }
        return new ArrayDeque<>(flow.blocks());
    }

    private static String named(Collection<Integer> numbers) {
        String first =
                numbers.stream().limit(MAX_PAGES_NAMED).map(String::valueOf).collect(Collectors.joining(", "));
        int more = numbers.size() - MAX_PAGES_NAMED;
        return (numbers.size() == 1 ? "page " : "pages ") + first + (more > 0 ? " and " + more + " more" : "");
    }
}
