package io.fetchcache.convert.pdf;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** Collects each page's lines from PDFBox, and writes them in reading order under the page's number. */
final class Pages extends PDFTextStripper {
    private static final int MOST_CHARACTERS = 8_000_000;
    /** PDFBox holds a few hundred bytes for each character until the page ends. A dense page has 10,000. */
    private static final int MOST_CHARACTERS_ON_A_PAGE = 100_000;

    private final BoundedParser parser;
    private final StringBuilder text = new StringBuilder();
    private final List<Line> lines = new ArrayList<>();
    private final StringBuilder line = new StringBuilder();
    private final List<TextPosition> glyphs = new ArrayList<>();
    private int charactersOnPage;
    private boolean numbered;
    private boolean foundText;

    Pages(BoundedParser parser) {
        this.parser = parser;
    }

    String read(PDDocument document) throws IOException {
        numbered = document.getNumberOfPages() > 1;
        writeText(document, Writer.nullWriter());
        parser.pageEnded();
        if (!foundText) {
            throw new FetchException(
                    Reason.THIN_CONTENT,
                    "The PDF has no text: it is probably scanned, and its pictures would need OCR. Look for another version.");
        }
        return text.toString().stripTrailing();
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        PdfText.stopIfInterrupted();
        super.processOperator(operator, operands);
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        if (++charactersOnPage > MOST_CHARACTERS_ON_A_PAGE) {
            throw PdfText.tooLarge("a page has over " + MOST_CHARACTERS_ON_A_PAGE + " characters");
        }
        super.processTextPosition(glyph);
    }

    @Override
    protected void writeString(String word, List<TextPosition> positions) {
        // Ligatures and right-to-left text leave no glyph to match each character with.
        line.append(word.length() == positions.size() ? Scripts.marked(word, positions) : word);
        glyphs.addAll(positions);
    }

    @Override
    protected void writeWordSeparator() {
        line.append(' ');
    }

    @Override
    protected void writeLineSeparator() {
        String content = line.toString().replaceAll("[\\p{Cc}\\u00A0]", " ").stripTrailing();
        if (!content.isEmpty() && !glyphs.isEmpty()) {
            lines.add(Line.of(content, glyphs));
        }
        line.setLength(0);
        glyphs.clear();
    }

    @Override
    protected void endArticle() {
        writeLineSeparator();
    }

    @Override
    protected void endPage(PDPage page) {
        if (numbered) {
            text.append("[Page ").append(getCurrentPageNo());
            text.append(lines.isEmpty() ? " has no text; it may be a picture]\n\n" : "]\n\n");
        }
        if (!lines.isEmpty()) {
            foundText = true;
            text.append(ReadingOrder.write(lines)).append("\n\n");
        }
        if (text.length() > MOST_CHARACTERS) {
            throw PdfText.tooLarge("it has over " + MOST_CHARACTERS + " characters");
        }
        lines.clear();
        charactersOnPage = 0;
        parser.pageEnded();
    }
}
