package io.fetchcache.convert.pdf;

import static io.fetchcache.convert.pdf.TestPdf.array;
import static io.fetchcache.convert.pdf.TestPdf.dictionary;
import static io.fetchcache.convert.pdf.TestPdf.markdown;
import static io.fetchcache.convert.pdf.TestPdf.picture;
import static io.fetchcache.convert.pdf.TestPdf.rule;
import static io.fetchcache.convert.pdf.TestPdf.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.FetchException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged, locked and expanding files get a document or an error that names the cause. */
class LimitsTest {
    private static final String TEXT = text(72, 700, "Text");

    @Test
    void aScanSaysSo() {
        assertFails(TestPdf.of(picture(612, 792)).bytes(), "scanned");
    }

    @Test
    void aPasswordIsNamedButRestrictionsAloneDoNotStopReading() throws IOException {
        assertFails(TestPdf.of(TEXT).encrypted("word").bytes(), "encrypted");
        assertThat(TestPdf.of(TEXT).encrypted("").convert().text()).isEqualTo("Text");
    }

    @Test
    void aCutFileIsDamaged() {
        assertFails(Arrays.copyOf(TestPdf.of(TEXT).bytes(), 60), "damaged");
    }

    @ParameterizedTest
    @CsvSource({
        "'q ', 5000000, saved graphics states",
        "'1 ', 15000000, operands",
        "'[1 ', 1000000, operands",
        "' ', 34000000, unpacked",
        "'(xxxxxxxxxx) Tj ', 30000, characters on one page"
    })
    void aPageThatExpandsIsRefused(String instruction, int times, String limit) {
        assertFails(TestPdf.of(TEXT + instruction.repeat(times)).bytes(), limit);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 m 9 0 l ", "1 1 9 9 re f ", "/P BMC ", "q Q "})
    void aPageOfEndlessShapesIsRead(String instruction) {
        assertThat(markdown(TEXT + instruction.repeat(300_000))).isEqualTo("Text");
    }

    @Test
    void formsThatMultiplyAreRefusedAndOneThatCallsItselfIsReadOnce() {
        TestPdf multiplying = TestPdf.of(TEXT + "/X0 Do");
        for (int i = 0; i < 12; i++) {
            multiplying.withResource(
                    "XObject", "X" + i, multiplying.stream(("/X" + (i + 1) + " Do ").repeat(10), "Subtype", "/Form"));
        }
        TestPdf circular = TestPdf.of("/X Do");
        circular.withResource("XObject", "X", circular.stream(TEXT + "/X Do", "Subtype", "/Form"));

        assertFails(multiplying.bytes(), "drawing instructions");
        assertThat(circular.convert().text()).isEqualTo("Text");
    }

    @Test
    void pagesThatAllRunOneLongStreamAreRefused() {
        TestPdf pdf = TestPdf.of(Collections.nCopies(100, "").toArray(String[]::new));
        COSStream shared = pdf.stream(TEXT + " ".repeat(1 << 20));
        IntStream.rangeClosed(1, 100).forEach(page -> pdf.page(page).setItem(COSName.CONTENTS, shared));

        assertFails(pdf.bytes(), "drawing instructions");
    }

    @Test
    void aFontThatClaimsBillionsOfGlyphsIsRefused() {
        COSDictionary glyphs = dictionary(
                "Type", "/Font", "Subtype", "/CIDFontType2", "BaseFont", "/X", "W", array(0, 2_000_000_000, 500));
        COSDictionary wide = dictionary(
                "Type", "/Font", "Subtype", "/Type0", "Encoding", "/Identity-H", "DescendantFonts", array(glyphs));
        TestPdf mapped = TestPdf.of(text("X 10", 72, 700, "a"));
        COSDictionary font = TestPdf.font("Helvetica");
        font.setItem(
                "ToUnicode",
                mapped.stream("101 beginbfrange <00> <01> [<0041> <0042>] " + "<010000> <01ffff> <0041> ".repeat(100)));

        assertFails(
                TestPdf.of(text("X 10", 72, 700, "a"))
                        .withResource("Font", "X", wide)
                        .bytes(),
                "fonts");
        assertFails(mapped.withResource("Font", "X", font).bytes(), "fonts");
    }

    @Test
    void aPackedArrayOfMillionsOfNumbersIsRefused() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(
                "%PDF-1.5\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n3 0 obj<</Type /ObjStm/N 1/First 4/Filter/FlateDecode>>stream\n"
                        .getBytes(ISO_8859_1));
        try (OutputStream packed = new DeflaterOutputStream(file)) {
            packed.write(("2 0 <</Type/Pages/Kids[" + "999 ".repeat(5_000_000) + "]>>").getBytes(ISO_8859_1));
        }
        file.write("\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF".getBytes(ISO_8859_1));

        assertFails(file.toByteArray(), "objects");
    }

    @Test
    void aFileOfAMillionEmptyObjectsIsRefused() {
        assertFails(("%PDF-1.4\n" + "1 0 obj\n".repeat(1_000_000)).getBytes(ISO_8859_1), "objects");
    }

    @Test
    void aLongTextIsRefusedOnceItOutgrowsTheBudget() {
        String page = IntStream.range(0, 50)
                .mapToObj(i -> text(72, 700 - 12 * i, "word ".repeat(18)))
                .collect(Collectors.joining());
        Source source = new Source(
                TestPdf.of(Collections.nCopies(600, page).toArray(String[]::new))
                        .bytes(),
                "",
                "",
                false);

        assertThatThrownBy(() -> new PdfConverter().convert(source, ConversionBudget.of(4 << 20)))
                .hasMessageContaining("too large");
    }

    @Test
    void bookmarksAndTagsThatLoopAreRead() {
        String file = """
                %PDF-1.4
                1 0 obj<</Type/Catalog/Pages 2 0 R/Outlines 5 0 R/StructTreeRoot 5 0 R/Names<</Dests 5 0 R>>>>endobj
                2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
                3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj
                4 0 obj<<>>stream
                BT /R 10 Tf 72 700 Td (Text) Tj ET
                endstream endobj
                5 0 obj<</First 5 0 R/Next 5 0 R/K 5 0 R/Kids[5 0 R]>>endobj
                trailer<</Root 1 0 R>>
                %%EOF""";

        assertThat(TestPdf.convert(file.getBytes(ISO_8859_1)).text()).isEqualTo("Text");
    }

    @Test
    void anInterruptStopsIt() {
        byte[] file = TestPdf.of(TEXT).bytes();
        Thread.currentThread().interrupt();
        try {
            assertFails(file, "stopped");
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void randomPagesKeepEveryWordThatTheyShow() {
        Random random = new Random(13);
        for (int round = 0; round < 300; round++) {
            StringBuilder page = new StringBuilder();
            List<String> words = new ArrayList<>();
            for (int i = random.nextInt(60); i >= 0; i--) {
                int x = 72 + 60 * random.nextInt(7);
                int y = 700 - 6 * random.nextInt(40);
                words.add(
                        random.nextBoolean() ? "9" + (100 + i) : "wo" + (char) ('a' + i % 26) + (char) ('a' + i / 26));
                page.append(text(
                        "RRBC".charAt(random.nextInt(4)) + " " + (7 + random.nextInt(3) * 2),
                        x,
                        y,
                        words.get(words.size() - 1)));
                page.append(
                        random.nextBoolean()
                                ? rule(68, y - 4, x + 56, y - 4)
                                : random.nextBoolean() ? rule(x - 4, 712, x - 4, y - 4) : "");
            }

            assertThat(markdown(page.toString())).as("round %d", round).contains(words);
        }
    }

    private static void assertFails(byte[] file, String cause) {
        assertThatThrownBy(() -> TestPdf.convert(file))
                .isInstanceOf(FetchException.class)
                .hasMessageContaining(cause);
    }
}
