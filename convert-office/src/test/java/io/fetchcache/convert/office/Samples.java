package io.fetchcache.convert.office;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Files for the tests: those that LibreOffice saved, and small ones built from their XML. */
final class Samples {
    private static final String RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private Samples() {}

    static Conversion convert(byte[] file) {
        return convert(file, false);
    }

    static Conversion convert(byte[] file, boolean raw) {
        return new OfficeConverter()
                .convert(new Source(file, "", "https://example.com/file", raw), ConversionBudget.of(32 << 20));
    }

    static byte[] saved(String name) {
        try (InputStream in = Samples.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] docx(String body, String... moreEntries) {
        return zipWith(
                moreEntries,
                "_rels/.rels",
                relationship("officeDocument", "word/document.xml"),
                "word/document.xml",
                "<document><body>" + body + "</body></document>");
    }

    static byte[] xlsx(String rows, String... moreEntries) {
        return zipWith(
                moreEntries,
                "_rels/.rels",
                relationship("officeDocument", "/xl/workbook.xml"),
                "xl/workbook.xml",
                "<workbook xmlns:r='" + RELATIONSHIPS + "'><sheets><sheet name='Data' r:id='one'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                relationship("worksheet", "sheet%201.xml"),
                "xl/sheet 1.xml",
                "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    }

    static byte[] ods(String rows) {
        return zip(
                "mimetype",
                "application/vnd.oasis.opendocument.spreadsheet",
                "content.xml",
                "<content><body><spreadsheet><table name='Data'>" + rows + "</table></spreadsheet></body></content>");
    }

    static byte[] zip(String... namesAndTexts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] zipWith(String[] more, String... namesAndTexts) {
        return zip(Stream.concat(Stream.of(namesAndTexts), Stream.of(more)).toArray(String[]::new));
    }

    static String relationship(String type, String target) {
        return "<Relationships><Relationship Id='one' Type='" + RELATIONSHIPS + "/" + type + "' Target='" + target
                + "'/></Relationships>";
    }
}
