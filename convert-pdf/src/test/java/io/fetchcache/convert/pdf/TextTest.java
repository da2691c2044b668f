package io.fetchcache.convert.pdf;

import static io.fetchcache.convert.pdf.TestPdf.array;
import static io.fetchcache.convert.pdf.TestPdf.dictionary;
import static io.fetchcache.convert.pdf.TestPdf.lines;
import static io.fetchcache.convert.pdf.TestPdf.markdown;
import static io.fetchcache.convert.pdf.TestPdf.picture;
import static io.fetchcache.convert.pdf.TestPdf.rule;
import static io.fetchcache.convert.pdf.TestPdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSFloat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which characters come out of a page, and how they are joined into words. */
class TextTest {

    @Test
    void spacesAreToldFromGaps() {
        assertThat(markdown("BT /R 10 Tf 72 700 Td [(T) 80 (wo) -250 (w) -20 (ords)] TJ ET"))
                .isEqualTo("Two words");
        assertThat(markdown("BT /R 10 Tf 2 Tc 72 700 Td (SPACED OUT) Tj ET")).isEqualTo("SPACED OUT");
    }

    @Test
    void stringsAreReadWithTheirEscapes() {
        assertThat(markdown("BT /R 10 Tf 72 700 Td (Cr\\350me \\(a (b)\\) br\\\nead) Tj % a comment\n<2021>Tj ET"))
                .isEqualTo("Crème (a (b)) bread !");
    }

    @Test
    void raisedAndLoweredDigitsStayOutOfTheirNumbers() {
        assertThat(
                        markdown(
                                "BT /R 12 Tf 72 700 Td (10) Tj /R 8 Tf 4 Ts (3) Tj /R 12 Tf 0 Ts ( m of H) Tj /R 8 Tf -2 Ts (2) Tj ET"))
                .isEqualTo("10^3 m of H_2");
    }

    @Test
    void aNoteMarkThatIsDrawnLastStandsInItsSentence() {
        assertThat(markdown(text(72, 700, "Tides") + text(103, 700, "rise") + text("R 6", 96.5, 705, "7")))
                .isEqualTo("Tides^7 rise");
    }

    @Test
    void aFractionGetsASlash() {
        String page = text(72, 700, "Rate =")
                + text(106, 707, "a + b")
                + rule(106, 702.5, 128.5, 702.5)
                + text(114.5, 693, "2");

        assertThat(markdown(page)).isEqualTo("Rate = (a + b)/2");
    }

    @Test
    void anAccentThatIsDrawnApartJoinsItsLetter() {
        assertThat(markdown("BT /R 10 Tf 72 700 Td [(caf) -100 (\\264) 433 (e)] TJ ET"))
                .isEqualTo("café");
    }

    @Test
    void textDrawnTwiceForBoldnessIsReadOnce() {
        assertThat(markdown(text(72, 700, "Notice to all") + text(72.3, 700, "Notice to all")))
                .isEqualTo("Notice to all");
    }

    @Test
    void glyphNamesGiveLigaturesAndRightToLeftTextIsPutInReadingOrder() {
        COSDictionary font = TestPdf.font("Helvetica");
        font.addAll(dictionary(
                "Encoding",
                dictionary("Differences", array(65, "/T_h", "/fi", "/afii57664", "/afii57665", "/afii57666")),
                "FirstChar",
                65,
                "LastChar",
                69,
                "Widths",
                array(900, 500, 500, 500, 500)));

        assertThat(TestPdf.of(text("X 10", 72, 700, "AB"))
                        .withResource("Font", "X", font)
                        .convert()
                        .text())
                .isEqualTo("Thfi");
        assertThat(TestPdf.of(text("X 10", 72, 700, "EDC"))
                        .withResource("Font", "X", font)
                        .convert()
                        .text())
                .isEqualTo("אבג");
    }

    @Test
    void aHyphenAtALineEndStaysOnlyIfItIsPartOfTheWord() {
        String page = lines(
                72,
                700,
                "The board wants a cost-effective plan for the har-",
                "bour, and says that nothing else could be cost-",
                "effective for all the ports of the whole Anglo-",
                "French coast.");

        assertThat(markdown(page))
                .isEqualTo(
                        "The board wants a cost-effective plan for the harbour, and says that nothing else could be cost-effective for all the ports of the whole Anglo-French coast.");
    }

    @Test
    void dotLeadersCollapse() {
        assertThat(markdown(lines(72, 700, "Tides " + ". ".repeat(40) + "3", "Winds" + ".".repeat(80) + "17")))
                .matches("Tides … 3\\s+Winds … 17");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "3 Tr",
                "1 g",
                "0 0 0 0 k",
                "/Clear gs",
                "0 0 5 5 re W n",
                "1 0 0 1 900 0 cm",
                "0.01 0 0 0.01 99 99 cm",
                "/OC /Off BDC"
            })
    void textThatCannotBeSeenIsLeftOut(String hiding) {
        COSDictionary layer = dictionary("Type", "/OCG", "Name", "Off");
        TestPdf pdf = TestPdf.of(text(72, 700, "Shown") + hiding + " " + text(72, 600, "Hidden words"))
                .withResource("ExtGState", "Clear", dictionary("ca", 0))
                .withResource("Properties", "Off", layer);
        pdf.catalog().setItem("OCProperties", dictionary("OCGs", array(layer), "D", dictionary("OFF", array(layer))));

        assertThat(pdf.convert().text()).isEqualTo("Shown");
    }

    @Test
    void whiteTextOnADarkGroundIsKept() {
        assertThat(markdown("0 g 60 690 200 30 re f 1 g " + text(72, 700, "Shown")))
                .isEqualTo("Shown");
        assertThat(markdown("20 w 60 704 m 260 704 l S 1 g " + text(72, 700, "Shown")))
                .isEqualTo("Shown");
    }

    @Test
    void theTextLayerOfAScanIsKept() {
        assertThat(markdown(picture(612, 792) + "3 Tr " + text(72, 700, "Words that were recognised in the scan")))
                .isEqualTo("Words that were recognised in the scan");
        assertThat(markdown(picture(150, 100) + "3 Tr " + text(20, 50, "A small receipt")))
                .isEqualTo("A small receipt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 1 -1 0 612 0", "-1 0 0 -1 612 792", "0 -1 1 0 0 792", "0.8 0.6 -0.6 0.8 300 0"})
    void aTurnedPageReadsLikeAnUprightOne(String matrix) {
        assertThat(markdown(matrix + " cm "
                        + lines(72, 300, "The wall was built of stone and", "has stood for a century.")))
                .isEqualTo("The wall was built of stone and has stood for a century.");
    }

    @Test
    void aStampInTheMarginStaysOutOfTheSentence() {
        String page = text(72, 700, "The wall was built of stone and")
                + "BT /R 10 Tf 0 1 -1 0 40 680 Tm (Draft two) Tj ET " + text(72, 688, "has stood for a century.");

        assertThat(markdown(page)).isEqualTo("The wall was built of stone and has stood for a century.\n\nDraft two");
    }

    @Test
    void aLinkKeepsItsAddress() {
        TestPdf pdf = TestPdf.of(text(72, 700, "Read it here today"))
                .withAnnotations(dictionary(
                        "Subtype",
                        "/Link",
                        "Rect",
                        array(105, 697, 127, 709),
                        "A",
                        dictionary("URI", "https://example.org/survey")));

        assertThat(pdf.convert().text()).isEqualTo("Read it [here](https://example.org/survey) today");
    }

    @Test
    void formValuesStandBesideTheirLabels() {
        TestPdf pdf = TestPdf.of(text(72, 700, "Vessel:")
                        + text(72, 670, "Port:")
                        + text(90, 640, "Insured")
                        + text(72, 610, "PIN:"))
                .withAnnotations(
                        widget(150, 696, 300, "Parent", dictionary("FT", "/Tx", "V", "Grey Plover")),
                        widget(150, 666, 300, "FT", "/Ch", "V", "ab", "Opt", array(array("ab", "Aberdeen"))),
                        widget(72, 636, 84, "FT", "/Btn", "V", "/Yes"),
                        widget(150, 606, 300, "FT", "/Tx", "V", "1234", "Ff", 1 << 13));

        assertThat(pdf.convert().text()).isEqualTo("Vessel: Grey Plover\n\nPort: Aberdeen\n\n☒ Insured\n\nPIN:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ג (ב) א", "ג )ב( א"})
    void bracketsInRightToLeftTextOpenBeforeTheyClose(String drawn) {
        assertThat(RightToLeft.asRead(drawn)).isEqualTo("א (ב) ג");
    }

    @Test
    void uprightCharactersThatRunDownThePageAreReadDownwards() {
        COSDictionary font = TestPdf.font("Helvetica");
        font.addAll(dictionary(
                "Encoding",
                dictionary("Differences", array(65, "/uni4E00", "/uni4E8C", "/uni4E09")),
                "FirstChar",
                65,
                "LastChar",
                67,
                "Widths",
                array(1000, 1000, 1000)));
        StringBuilder page = new StringBuilder();
        for (int i = 0; i < 21; i++) {
            int line = i / 9;
            page.append(text("X 10", 300 - 14 * line, 700 - 10 * (i % 9), "ABC".substring(i % 3, i % 3 + 1)));
        }

        assertThat(TestPdf.of(page.toString())
                        .withResource("Font", "X", font)
                        .convert()
                        .text())
                .isEqualTo("一二三".repeat(7));
    }

    @Test
    void whiteTextOnALineWhoseWidthIsSetByNameIsKept() {
        TestPdf pdf = TestPdf.of("/Wide gs 60 695 m 260 695 l S 1 g " + text(72, 700, "Shown"))
                .withResource("ExtGState", "Wide", dictionary("LW", 30));

        assertThat(pdf.convert().text()).isEqualTo("Shown");
    }

    @Test
    void clearTextOverLettersThatArePaintedThroughAMaskIsKept() {
        TestPdf pdf = TestPdf.of(
                        text(72, 600, "Plain words") + "q 60 690 200 30 re W n /Mask gs 60 690 200 30 re f Q /Clear gs "
                                + text(72, 700, "Shown") + text(72, 500, "Hidden"))
                .withResource("ExtGState", "Mask", dictionary("SMask", dictionary("S", "/Alpha")))
                .withResource("ExtGState", "Clear", dictionary("ca", 0));

        assertThat(pdf.convert().text()).contains("Shown").doesNotContain("Hidden");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 g", "1 g"})
    void textUnderAnOpaqueRectangleIsLeftOut(String color) {
        assertThat(markdown(text(72, 700, "Price 100") + color + " 96 696 30 14 re f 0 g " + text(97.5, 700, "250")))
                .isEqualTo("Price 250");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/Faint gs 60 690 200 30 re f",
                "/Marker gs 60 690 200 30 re f",
                "/Mask gs 60 690 200 30 re f",
                "/Pattern cs /Hatch scn 60 690 200 30 re f",
                "60 690 200 30 re 62 692 196 26 re f*",
                "60 690 m 260 690 l 260 720 l h W n 60 690 200 30 re f",
                "60 690 200 13 re f"
            })
    void textThatShowsThroughAShapeIsKept(String shape) {
        TestPdf pdf = TestPdf.of(text(72, 700, "Shown") + shape)
                .withResource("ExtGState", "Faint", dictionary("ca", new COSFloat(0.5f)))
                .withResource("ExtGState", "Marker", dictionary("BM", "/Multiply"))
                .withResource("ExtGState", "Mask", dictionary("SMask", dictionary("S", "/Luminosity")));

        assertThat(pdf.convert().text()).isEqualTo("Shown");
    }

    @Test
    void textUnderAWhiteSheetAndAScanIsKept() {
        assertThat(markdown(text(72, 700, "Recognised") + "1 g 0 0 612 792 re f " + picture(612, 792)))
                .isEqualTo("Recognised");
    }

    @ParameterizedTest
    @CsvSource({"1, Price", "0.5, Price 100"})
    void aRectangleInAFormCoversTextUnlessTheFormIsTransparent(float alpha, String expected) {
        TestPdf pdf = TestPdf.of(text(72, 700, "Price 100") + "/Outer gs /Patch Do");
        pdf.withResource("ExtGState", "Outer", dictionary("ca", new COSFloat(alpha)))
                .withResource("ExtGState", "Solid", dictionary("ca", 1))
                .withResource("XObject", "Patch", pdf.stream("/Solid gs 96 696 30 14 re f", "Subtype", "/Form"));

        assertThat(pdf.convert().text()).isEqualTo(expected);
    }

    private static COSDictionary widget(int left, int bottom, int right, Object... entries) {
        COSDictionary widget = dictionary("Subtype", "/Widget", "Rect", array(left, bottom, right, bottom + 14));
        widget.addAll(dictionary(entries));
        return widget;
    }
}
