package io.fetchcache.convert.pdf;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.IOException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.FontMappers;

/** Opens a PDF with PDFBox, and words its failures. */
final class PdfFile {
    static {
        FontMappers.set(new BundledFont());
    }

    private PdfFile() {}

    static Conversion convert(Source source, ConversionBudget budget) {
        FileMemory memory = new FileMemory(budget);
        PdfDocument pdf = read(source.bytes(), memory, budget);
        memory.releaseAll();
        return pdf.write(source.url());
    }

    private static PdfDocument read(byte[] file, FileMemory memory, ConversionBudget budget) {
        try (PDDocument document = new BoundedParser(file, memory, budget).parse()) {
            return PdfDocument.read(
                    document, new PageReader(document, memory, new Workload(file.length, budget), budget), budget);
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
}
