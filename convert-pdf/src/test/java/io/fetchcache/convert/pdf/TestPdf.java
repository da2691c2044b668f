package io.fetchcache.convert.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;

/** Builds small PDFs for tests. Places are in points from the bottom left corner of a letter page. */
final class TestPdf {
    final PDDocument document = new PDDocument();
    final COSDictionary resources =
            dictionary("Font", dictionary("R", font("Helvetica"), "B", font("Helvetica-Bold"), "C", font("Courier")));

    static TestPdf of(String... pages) {
        TestPdf pdf = new TestPdf();
        for (String content : pages) {
            PDPage page = new PDPage();
            page.getCOSObject().setItem(COSName.RESOURCES, pdf.resources);
            page.getCOSObject().setItem(COSName.CONTENTS, pdf.stream(content));
            pdf.document.addPage(page);
        }
        return pdf;
    }

    static String markdown(String... pages) {
        return of(pages).convert().text();
    }

    /** @param font R for regular, B for bold or C for code, and a size: "B 14" */
    static String text(String font, double x, double y, String text) {
        return "BT /" + font + " Tf " + x + " " + y + " Td (" + text + ") Tj ET\n";
    }

    static String text(double x, double y, String text) {
        return text("R 10", x, y, text);
    }

    /** Lines that are 12 points apart. */
    static String lines(double x, double y, String... lines) {
        return IntStream.range(0, lines.length)
                .mapToObj(i -> text(x, y - 12 * i, lines[i]))
                .collect(Collectors.joining());
    }

    /** Cells that start 100 points apart. In a cell, a slash starts a second line. */
    static String row(double y, String... cells) {
        return IntStream.range(0, cells.length)
                .mapToObj(i -> lines(72 + 100 * i, y, cells[i].split(" / ")))
                .collect(Collectors.joining());
    }

    static String rule(double x1, double y1, double x2, double y2) {
        return x1 + " " + y1 + " m " + x2 + " " + y2 + " l S\n";
    }

    /** The rules around the cells of {@link #row}, with a level one at each of {@code ys}. */
    static String grid(int columns, int... ys) {
        return Arrays.stream(ys)
                        .mapToObj(y -> rule(68, y, 68 + 100 * columns, y))
                        .collect(Collectors.joining())
                + IntStream.rangeClosed(0, columns)
                        .mapToObj(i -> rule(68 + 100 * i, ys[0], 68 + 100 * i, ys[ys.length - 1]))
                        .collect(Collectors.joining());
    }

    static String picture(int width, int height) {
        return "q " + width + " 0 0 " + height + " 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \u0001 EI Q\n";
    }

    /** Keys and values in turn. A value that starts with a slash is a name. */
    static COSDictionary dictionary(Object... entries) {
        COSDictionary dictionary = new COSDictionary();
        for (int i = 0; i < entries.length; i += 2) {
            dictionary.setItem((String) entries[i], object(entries[i + 1]));
        }
        return dictionary;
    }

    static COSArray array(Object... items) {
        COSArray array = new COSArray();
        Arrays.stream(items).forEach(item -> array.add(object(item)));
        return array;
    }

    COSStream stream(String content, Object... entries) {
        COSStream stream = document.getDocument().createCOSStream();
        try (OutputStream out = stream.createOutputStream(COSName.FLATE_DECODE)) {
            out.write(content.getBytes(ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        stream.addAll(dictionary(entries));
        return stream;
    }

    COSDictionary page(int number) {
        return document.getPage(number - 1).getCOSObject();
    }

    COSDictionary catalog() {
        return document.getDocumentCatalog().getCOSObject();
    }

    TestPdf withResource(String kind, String name, COSBase resource) {
        if (!resources.containsKey(kind)) {
            resources.setItem(kind, new COSDictionary());
        }
        resources.getCOSDictionary(COSName.getPDFName(kind)).setItem(name, resource);
        return this;
    }

    TestPdf withAnnotations(Object... annotations) {
        page(1).setItem(COSName.ANNOTS, array(annotations));
        return this;
    }

    TestPdf encrypted(String password) throws IOException {
        document.protect(new StandardProtectionPolicy("owner", password, new AccessPermission(0)));
        return this;
    }

    byte[] bytes() {
        try (document) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            document.save(file);
            return file.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Conversion convert() {
        return convert(bytes());
    }

    /** Converts with the budget that a heap of 256 MB allows. */
    static Conversion convert(byte[] file) {
        return new PdfConverter()
                .convert(
                        new Source(file, "application/pdf", "https://example.org/a.pdf", false),
                        ConversionBudget.of(100 << 20));
    }

    /** The text from an anchor on. */
    static String textAt(Conversion conversion, String anchor) {
        return conversion
                .text()
                .substring(conversion
                        .text()
                        .offsetByCodePoints(
                                0, conversion.anchors().offsetOf(anchor).orElseThrow()));
    }

    /** The font is only named, since making a real one here would start PDFBox's scan of the machine. */
    static COSDictionary font(String name) {
        return dictionary("Type", "/Font", "Subtype", "/Type1", "BaseFont", "/" + name, "Encoding", "/WinAnsiEncoding");
    }

    private static COSBase object(Object value) {
        if (value instanceof String text) {
            return text.startsWith("/") ? COSName.getPDFName(text.substring(1)) : new COSString(text);
        }
        return value instanceof Integer number ? COSInteger.get(number) : (COSBase) value;
    }
}
