package io.fetchcache.convert.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;

/**
 * Turns a PDF into Markdown, with headings, lists, tables and links. Making one loads nothing of PDFBox.
 *
 * <p>The first conversion replaces PDFBox's font lookup, which is one for the whole process, by one that knows only the
 * font that PDFBox ships. A program that also draws PDFs should set its own afterwards.
 */
public final class PdfConverter implements Converter {
    @Override
    public String name() {
        return "PDF";
    }

    @Override
    public boolean accepts(Source source) {
        String start = new String(source.bytes(), 0, Math.min(source.bytes().length, 1024), ISO_8859_1);
        return start.stripLeading().startsWith("%PDF-")
                || (source.mediaType().endsWith("pdf") && start.contains("%PDF-"));
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        return PdfFile.convert(source, budget);
    }
}
