package io.fetchcache.bench.tasks;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;

/** Sets text as a PDF of full pages, in one column. */
final class Pdf {
    private static final int LINES = 50;
    private static final int COLUMNS = 80;

    static final int CHARS_ON_A_PAGE = LINES * COLUMNS;

    private Pdf() {}

    /** The font has little beyond ASCII, so other characters become letters. */
    static byte[] of(String text, int pages) throws IOException {
        String plain = text.replaceAll("\\s", " ").replaceAll("[^ -~]", "e");
        PDFont font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
        try (PDDocument document = new PDDocument()) {
            for (int number = 0; number < pages; number++) {
                PDPage page = new PDPage();
                document.addPage(page);
                try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                    content.beginText();
                    content.setFont(font, 10);
                    content.newLineAtOffset(72, 740);
                    for (int line = 0; line < LINES; line++) {
                        int start = (number * LINES + line) * COLUMNS;
                        content.showText(plain.substring(start, start + COLUMNS));
                        content.newLineAtOffset(0, -13);
                    }
                    content.endText();
                }
            }
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            document.save(file);
            return file.toByteArray();
        }
    }
}
