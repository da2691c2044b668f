package io.fetchcache.convert.pdf;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.IOException;
import java.util.Objects;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.FontMappers;

/**
 * The text of a PDF, and what the file says about itself. Whatever it does not say is empty.
 *
 * <p>The first use replaces PDFBox's font lookup, which is one for the whole process, by one that knows only the font
 * that PDFBox ships. A program that also draws PDFs should set its own afterwards.
 */
public record PdfText(String text, String title, String author, String created, String language) {
    static {
        FontMappers.set(new BundledFont());
    }

    /**
     * Reads a whole file. Thread-safe. Interrupting the thread stops it.
     *
     * @throws FetchException if the file is damaged, encrypted, scanned or too large once unpacked
     */
    public static PdfText read(byte[] file) {
        try {
            BoundedParser parser = new BoundedParser(file);
            try (PDDocument document = parser.parse()) {
                String text = new Pages(parser).read(document);
                PDDocumentInformation about = document.getDocumentInformation();
                return new PdfText(
                        text,
                        Objects.toString(about.getTitle(), ""),
                        Objects.toString(about.getAuthor(), ""),
                        Objects.toString(about.getCOSObject().getString("CreationDate"), "")
                                .replaceFirst("^D:(\\d{8}).*", "$1"),
                        Objects.toString(document.getDocumentCatalog().getLanguage(), ""));
            }
        } catch (InvalidPasswordException e) {
            throw new FetchException(
                    Reason.ERROR, "The PDF is encrypted and needs a password. Look for an open copy.", e);
        } catch (FetchException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError | NoClassDefFoundError e) {
            // The missing class is the cryptography library that only files locked to a certificate need.
            String fault = e instanceof NoClassDefFoundError ? "encrypted for named readers" : "damaged or cut short";
            throw new FetchException(Reason.ERROR, "The PDF is " + fault + ". Look for another copy.", e);
        }
    }

    static FetchException tooLarge(String what) {
        return new FetchException(
                Reason.ERROR, "The PDF is too large to read: " + what + ". Look for an HTML version.");
    }

    static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new FetchException(Reason.CANCELED, "Reading the PDF was stopped.");
        }
    }
}
