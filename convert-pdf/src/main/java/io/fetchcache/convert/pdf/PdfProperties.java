package io.fetchcache.convert.pdf;

import io.fetchcache.convert.DocumentProperties;
import java.util.regex.Pattern;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.PDDocument;

/** Reads a PDF's title, author, date and language, without what the program that made it left there by default. */
final class PdfProperties {
    private static final int MAX_LENGTH = 1_000;
    private static final Pattern LEFTOVER_TITLE = Pattern.compile(
            "(?i)microsoft (word|powerpoint|excel) - .*|.*\\.(docx?|dot|xlsx?|pptx?|od[tspg]|rtf|txt|pdf|dvi|tex|e?ps|indd|qx[dp]|fm|pmd|cdr|ai|psd|html?|tiff?|jpe?g|png|book)"
                    + "|\\(?(untitled|unknown|unspecified|anonymous|no title|none|title|unbenannt|sans titre)\\)?([- ]?(\\d+|document|presentation|spreadsheet))?"
                    + "|(document|book|slide|sheet|presentation|layout|print|scan)[ _]?\\d*|powerpoint presentation|r graphics output|about:blank|[a-z]:\\\\.*|[\\W\\d_&&\\p{ASCII}]*");
    private static final Pattern LEFTOVER_AUTHOR = Pattern.compile(
            "(?i)\\(?(admin(istrator)?|(microsoft office |windows )?user|owner|author|unknown|anonymous|unspecified|none|root|default|pc|python-docx|openpyxl)\\)?\\d*");

    private PdfProperties() {}

    static DocumentProperties of(PDDocument document) {
        COSDictionary info = document.getDocumentInformation().getCOSObject();
        return DocumentProperties.of(
                unless(LEFTOVER_TITLE, Cos.text(info, "Title")),
                unless(LEFTOVER_AUTHOR, Cos.text(info, "Author")),
                // Programs that build reproducibly write the start of Unix time.
                Cos.text(info, "CreationDate")
                        .replaceFirst("^(?:D:)?(\\d{8}).*", "$1")
                        .replaceFirst("^19700101$", ""),
                Cos.text(document.getDocumentCatalog().getCOSObject(), "Lang"));
    }

    private static String unless(Pattern leftover, String stated) {
        return stated.length() <= MAX_LENGTH && leftover.matcher(stated.strip()).matches() ? "" : stated;
    }
}
