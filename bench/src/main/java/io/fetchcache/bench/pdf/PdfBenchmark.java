package io.fetchcache.bench.pdf;

import io.fetchcache.bench.Samples;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.convert.pdf.PdfConverter;
import io.fetchcache.domain.FetchException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;

/**
 * Writes the Markdown of each PDF in a folder, for scoring, and measures the CPU time a page beside PDFBox's text
 * stripper. The two take turns in each round, and the first half of the rounds only warm the JVM.
 */
public final class PdfBenchmark {
    private static final PdfConverter CONVERTER = new PdfConverter();

    private interface Reader {
        String read(byte[] file) throws IOException;
    }

    private PdfBenchmark() {}

    public static void main(String[] args) throws IOException {
        if (args.length < 2) {
            System.err.println("Usage: scripts/bench pdf PDF_FOLDER OUTPUT_FOLDER [ROUNDS]");
            System.exit(2);
        }
        int rounds = args.length > 2 ? Integer.parseInt(args[2]) : 10;
        List<byte[]> files = convertAll(Path.of(args[0]), Files.createDirectories(Path.of(args[1])));
        int pages = 0;
        for (byte[] file : files) {
            try (PDDocument document = Loader.loadPDF(file)) {
                pages += document.getNumberOfPages();
            }
        }
        Samples ours = new Samples();
        Samples stripper = new Samples();
        Samples ratio = new Samples();
        for (int round = 0; round < rounds; round++) {
            double own = cpuMillis(files, PdfBenchmark::convert) / pages;
            double peer = cpuMillis(files, PdfBenchmark::strip) / pages;
            if (round >= rounds / 2) {
                ours.add(own);
                stripper.add(peer);
                ratio.add(own / peer);
            }
        }
        System.out.printf(
                "%d files, %d pages. Milliseconds of CPU a page, as median and quartiles:%n", files.size(), pages);
        System.out.printf("fetchcache       %s%nPDFTextStripper  %s%nratio            %s%n", ours, stripper, ratio);
    }

    /** The files that could be converted. */
    private static List<byte[]> convertAll(Path folder, Path output) throws IOException {
        List<byte[]> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.filter(path -> path.toString().endsWith(".pdf"))
                    .sorted()
                    .toList()) {
                String name = path.getFileName().toString();
                byte[] file = Files.readAllBytes(path);
                try {
                    Files.writeString(output.resolve(name.replaceFirst("pdf$", "md")), convert(file));
                    files.add(file);
                } catch (FetchException e) {
                    System.err.println(name + ": " + e.getMessage());
                }
            }
        }
        return files;
    }

    private static double cpuMillis(List<byte[]> files, Reader reader) throws IOException {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (byte[] file : files) {
            reader.read(file);
        }
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e6;
    }

    private static String convert(byte[] file) {
        return CONVERTER
                .convert(new Source(file, "application/pdf", "", false), ConversionBudget.unlimited())
                .text();
    }

    private static String strip(byte[] file) throws IOException {
        try (PDDocument document = Loader.loadPDF(file)) {
            return new PDFTextStripper().getText(document);
        }
    }
}
