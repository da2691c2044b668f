package io.fetchcache.convert.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.Source;

/** Turns a PDF into Markdown. Making one loads nothing of PDFBox. */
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
        PdfText pdf = PdfText.read(source.bytes());
        return Conversion.markdown(pdf.text())
                .withProperties(DocumentProperties.of(pdf.title(), pdf.author(), pdf.created(), pdf.language()));
    }
}
