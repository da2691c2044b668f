package io.fetchcache.convert.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.FetchException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PdfTextTest {

    @Test
    void readsPagesInOrderUnderTheirNumbers() throws IOException {
        PDDocument document = document(at(72, 700, "Crème"), "0 0 9 9 re f", at(72, 700, "Last"));
        document.getDocumentInformation().setTitle("Tides");

        PdfText pdf = PdfText.read(bytes(document));

        assertThat(pdf.text())
                .isEqualTo("[Page 1]\n\nCrème\n\n[Page 2 has no text; it may be a picture]\n\n[Page 3]\n\nLast");
        assertThat(pdf.title()).isEqualTo("Tides");
    }

    @Test
    void readsColumnsOneAfterTheOtherWhateverTheOrderOfDrawing() throws IOException {
        String page = at(280, 50, "The footer")
                + at(320, 700, "Right one")
                + at(320, 686, "Right two")
                + at(72, 700, "Left one")
                + at(72, 686, "Left two")
                + at(72, 658, "Left three")
                + at(72, 760, "Title");

        assertThat(PdfText.read(bytes(document(page))).text())
                .isEqualTo("Title\n\nLeft one\nLeft two\n\nLeft three\n\nRight one\nRight two\n\nThe footer");
    }

    @Test
    void aRaisedDigitStaysOutOfItsNumber() throws IOException {
        String page =
                "BT /F 12 Tf 72 700 Td (10) Tj /F 8 Tf 4 Ts (3) Tj /F 12 Tf 0 Ts (m of H) Tj /F 8 Tf -2 Ts (2) Tj ET";

        assertThat(PdfText.read(bytes(document(page))).text()).isEqualTo("10^3 m of H_2");
    }

    @Test
    void aScanSaysSo() throws IOException {
        assertFails(bytes(document("0 0 9 9 re f")), "scanned");
    }

    @Test
    void aPasswordIsNamedButRestrictionsAloneDoNotStopReading() throws IOException {
        assertFails(bytes(encrypted(document(at(72, 700, "Secret")), "word")), "encrypted");
        assertThat(PdfText.read(bytes(encrypted(document(at(72, 700, "Open")), "")))
                        .text())
                .isEqualTo("Open");
    }

    @Test
    void aCutFileIsDamaged() throws IOException {
        assertFails(Arrays.copyOf(bytes(document(at(72, 700, "Text"))), 60), "damaged");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStreamThatUnpacksPastTheLimitIsRefused(boolean encrypt) throws IOException {
        PDDocument document = document(at(72, 700, "Text") + " ".repeat(33 << 20));

        assertFails(bytes(encrypt ? encrypted(document, "") : document), "over 32 MiB");
    }

    @Test
    void aPageWithEndlessTextIsRefused() throws IOException {
        assertFails(bytes(document(at(72, 700, "x".repeat(100_001)))), "over 100000 characters");
    }

    @Test
    void anInterruptStopsIt() throws IOException {
        byte[] file = bytes(document(at(72, 700, "Text")));
        Thread.currentThread().interrupt();
        try {
            assertFails(file, "stopped");
        } finally {
            Thread.interrupted();
        }
    }

    private static void assertFails(byte[] file, String cause) {
        assertThatThrownBy(() -> PdfText.read(file))
                .isInstanceOf(FetchException.class)
                .hasMessageContaining(cause);
    }

    private static String at(int x, int y, String text) {
        return "BT /F 12 Tf " + x + " " + y + " Td (" + text + ") Tj ET\n";
    }

    /** The font is only named, since making a real one here would start PDFBox's scan of the machine. */
    private static PDDocument document(String... pages) throws IOException {
        COSDictionary font = new COSDictionary();
        font.setName(COSName.TYPE, "Font");
        font.setName(COSName.SUBTYPE, "Type1");
        font.setName(COSName.BASE_FONT, "Helvetica");
        font.setName(COSName.ENCODING, "WinAnsiEncoding");
        COSDictionary fonts = new COSDictionary();
        fonts.setItem("F", font);
        PDResources resources = new PDResources();
        resources.getCOSObject().setItem(COSName.FONT, fonts);
        PDDocument document = new PDDocument();
        for (String operators : pages) {
            PDStream content = new PDStream(document);
            try (OutputStream out = content.createOutputStream(COSName.FLATE_DECODE)) {
                out.write(operators.getBytes(ISO_8859_1));
            }
            PDPage page = new PDPage();
            page.setResources(resources);
            page.setContents(content);
            document.addPage(page);
        }
        return document;
    }

    private static PDDocument encrypted(PDDocument document, String password) throws IOException {
        document.protect(new StandardProtectionPolicy("owner", password, new AccessPermission(0)));
        return document;
    }

    private static byte[] bytes(PDDocument document) throws IOException {
        try (document) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            document.save(file);
            return file.toByteArray();
        }
    }
}
