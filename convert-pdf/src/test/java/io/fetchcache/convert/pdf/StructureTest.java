package io.fetchcache.convert.pdf;

import static io.fetchcache.convert.pdf.TestPdf.array;
import static io.fetchcache.convert.pdf.TestPdf.dictionary;
import static io.fetchcache.convert.pdf.TestPdf.lines;
import static io.fetchcache.convert.pdf.TestPdf.markdown;
import static io.fetchcache.convert.pdf.TestPdf.picture;
import static io.fetchcache.convert.pdf.TestPdf.row;
import static io.fetchcache.convert.pdf.TestPdf.text;
import static io.fetchcache.convert.pdf.TestPdf.textAt;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.DocumentProperties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headings, paragraphs, lists, code and pages. */
class StructureTest {
    private static final String FIRST = "The board met on Tuesday to settle the plan";
    private static final String SECOND = "for the north quay, which has been closed.";
    private static final String PARAGRAPH = FIRST + " " + SECOND;

    @Test
    void headingsTakeTheirLevelsFromTheirLook() {
        String page = text("B 18", 72, 720, "Report")
                + paragraph(72, 690)
                + text("B 13", 72, 650, "Costs")
                + paragraph(72, 630)
                + text("B 13", 72, 590, "Dates")
                + text("B 10", 72, 565, "Spring")
                + paragraph(72, 550)
                + text("B 10", 72, 510, "Figure 1: The quay")
                + paragraph(72, 490);

        assertThat(markdown(page).lines().filter(line -> !line.isEmpty() && !line.equals(PARAGRAPH)))
                .containsExactly("# Report", "## Costs", "## Dates", "### Spring", "Figure 1: The quay");
    }

    @Test
    void aBookmarkMakesAHeadingOfPlainTextAndANamedDestinationAnAnchor() {
        TestPdf pdf = TestPdf.of(paragraph(72, 700) + text(72, 660, "2.1 Costs") + paragraph(72, 635));
        COSArray place = array(pdf.page(1), "/XYZ", 72, 672, 0);
        pdf.catalog().setItem("Names", dictionary("Dests", dictionary("Names", array("sec.costs", place))));
        pdf.catalog()
                .setItem(
                        "Outlines",
                        dictionary(
                                "First",
                                dictionary(
                                        "Title", "Money", "First", dictionary("Title", "Costs", "Dest", "sec.costs"))));

        assertThat(textAt(pdf.convert(), "sec.costs")).isEqualTo("## 2.1 Costs\n\n" + PARAGRAPH);
    }

    @Test
    void tagsGiveHeadingsAndCellsThatTheLayoutDoesNotShow() {
        TestPdf pdf = TestPdf.of(marked(0, text(72, 700, "Fees"))
                + marked(1, text(72, 688, "Kind"))
                + marked(2, text(172, 688, "Who pays"))
                + marked(3, text(172, 676, "Owner")));
        COSDictionary table = dictionary(
                "S",
                "/Table",
                "K",
                array(
                        dictionary(
                                "S", "/TR", "K", array(dictionary("S", "/TH", "K", 1), dictionary("S", "/TH", "K", 2))),
                        dictionary("S", "/TR", "K", array(dictionary("S", "/TD"), dictionary("S", "/TD", "K", 3)))));
        COSDictionary body =
                dictionary("S", "/Document", "Pg", pdf.page(1), "K", array(dictionary("S", "/Sub", "K", 0), table));
        pdf.catalog().setItem("StructTreeRoot", dictionary("RoleMap", dictionary("Sub", "/H3"), "K", body));

        assertThat(pdf.convert().text()).isEqualTo("### Fees\n\n| Kind | Who pays |\n|---|---|\n| | Owner |");
    }

    @Test
    void aLabelUnderAMergedHeadingIsNoPartOfTheHeader() {
        TestPdf pdf = TestPdf.of(marked(0, text(72, 700, "Balance"))
                + marked(1, text(72, 688, "Assets:"))
                + marked(2, text(72, 676, "Cash"))
                + marked(3, text(172, 676, "450")));
        COSDictionary merged = dictionary("S", "/TH", "K", 0, "A", dictionary("O", "/Table", "ColSpan", 2));
        COSDictionary table = dictionary(
                "S",
                "/Table",
                "Pg",
                pdf.page(1),
                "K",
                array(
                        dictionary("S", "/TR", "K", merged),
                        dictionary("S", "/TR", "K", array(dictionary("S", "/TD", "K", 1), dictionary("S", "/TD"))),
                        dictionary(
                                "S",
                                "/TR",
                                "K",
                                array(dictionary("S", "/TD", "K", 2), dictionary("S", "/TD", "K", 3)))));
        pdf.catalog().setItem("StructTreeRoot", dictionary("K", table));

        assertThat(pdf.convert().text()).endsWith("|---|---|\n| Assets: | |\n| Cash | 450 |");
    }

    @Test
    void anIndentStartsAParagraph() {
        String page = lines(72, 700, FIRST, SECOND)
                + text(84, 676, "Work is to begin in March and should last")
                + lines(72, 664, "through the summer, if the weather is as kind", "as last year.");

        assertThat(markdown(page)).startsWith(PARAGRAPH + "\n\nWork is to begin in March and should last through");
    }

    @Test
    void aSentenceRunsOnOverColumnsWhateverTheOrderOfDrawing() {
        String page = text(280, 40, "The footer")
                + lines(320, 700, "summer, if the weather is as kind as it", "was last year.")
                + lines(72, 700, FIRST, "and said that the work will last through the")
                + text(72, 760, "A letter");

        assertThat(markdown(page))
                .isEqualTo(
                        "A letter\n\n" + FIRST
                                + " and said that the work will last through the summer, if the weather is as kind as it was last year.\n\nThe footer");
    }

    @Test
    void columnsThatAreDrawnRowByRowAreStillReadOneAfterTheOther() {
        String page = IntStream.range(0, 4)
                .mapToObj(i -> text(72, 700 - 12 * i, "one of the lines in the left column " + i)
                        + text(320, 700 - 12 * i, "one of the lines in the right column " + i))
                .collect(Collectors.joining());

        assertThat(markdown(page)).doesNotContain("|").containsSubsequence("left column 3", "right column 0");
    }

    @Test
    void lineNumbersInTheMarginAreLeftOut() {
        String page = IntStream.range(0, 10)
                .mapToObj(i -> text(72, 700 - 12 * i, "and the tide went out once more")
                        + text("R 6", 40, 700 - 12 * i, "" + (41 + i)))
                .collect(Collectors.joining());

        assertThat(markdown(page))
                .isEqualTo("and the tide went out once more ".repeat(10).strip());
    }

    @Test
    void listsKeepTheirNumbersAndNesting() {
        String page = text(72, 700, "4. Drive the piles along the whole of the")
                + text(83, 688, "north quay")
                + lines(90, 676, "\\225 By day", "\\225 By night")
                + text(72, 652, "5. Pour");

        assertThat(markdown(page))
                .isEqualTo("4. Drive the piles along the whole of the north quay\n   - By day\n   - By night\n5. Pour");
    }

    @Test
    void aBulletThatIsAShapeMakesAList() {
        assertThat(markdown("62 702 3 3 re 62 690 3 3 re f " + lines(72, 700, "By day", "By night")))
                .isEqualTo("- By day\n- By night");
    }

    @Test
    void codeKeepsItsIndentsAndBlankLines() {
        String page = paragraph(72, 700) + text("C 10", 72, 660, "if tide:") + text("C 10", 96, 648, "sail()  # now")
                + text("C 10", 72, 624, "rest()") + "BT /R 10 Tf 72 590 Td (Then call ) Tj /C 10 Tf (moor) Tj ET";

        assertThat(markdown(page))
                .isEqualTo(PARAGRAPH + "\n\n```\nif tide:\n    sail()  # now\n\nrest()\n```\n\nThen call `moor`");
    }

    @Test
    void aSentenceRunsOnOverAPageAndItsFootnote() {
        Conversion pdf = TestPdf.of(
                        lines(72, 140, FIRST, "and to ask what would be done if the insu-")
                                + text("R 8", 72, 100, "1 A note."),
                        text(72, 700, "rer refuses the claim."))
                .convert();

        assertThat(pdf.text())
                .isEqualTo("[Page 1]\n\n" + FIRST
                        + " and to ask what would be done if the insurer [Page 2] refuses the claim.\n\n1 A note.");
        assertThat(textAt(pdf, "page=1")).startsWith("[Page 1]");
        assertThat(textAt(pdf, "page=2").strip()).startsWith("[Page 2] refuses");
    }

    @Test
    void aRunningHeaderIsKeptOnceAndPageNumbersNever() {
        String[] pages = IntStream.rangeClosed(1, 12)
                .mapToObj(page -> text(72, 760, "Harbour minutes")
                        + paragraph(72, 600)
                        + text(300, 40, "- " + (page + 70) + " -"))
                .toArray(String[]::new);

        assertThat(markdown(pages))
                .containsOnlyOnce("Harbour minutes")
                .doesNotContainPattern("7\\d")
                .contains("[Page 12]\n\n" + PARAGRAPH);
    }

    @Test
    void rowsOfNumbersAndTitlesAtTheEdgeAreNoRunningHeaders() {
        String[] pages = IntStream.rangeClosed(1, 6)
                .mapToObj(page -> text("B 20", 72, 750, "Step " + page)
                        + paragraph(72, 600)
                        + row(60, "Total", "4" + page * page + ".50"))
                .toArray(String[]::new);

        assertThat(markdown(pages)).contains("Step 2", "Step 6", "44.50", "436.50");
    }

    @Test
    void serialNumbersThatRiseWithThePageAreKept() {
        String[] pages = IntStream.rangeClosed(1, 6)
                .mapToObj(page -> text(72, 750, "Invoice No. 100" + page) + paragraph(72, 600))
                .toArray(String[]::new);

        assertThat(markdown(pages)).contains("No. 1002", "No. 1006");
    }

    @Test
    void aScannedPageAmongOthersIsNamed() {
        Conversion pdf = TestPdf.of(text(72, 700, "First"), picture(612, 792), "", text(72, 500, "Last"))
                .convert();

        assertThat(pdf.text())
                .isEqualTo(
                        "[Page 1]\n\nFirst\n\n[Page 2 has no text; it may be a picture]\n\n[Page 3]\n\n[Page 4]\n\nLast");
        assertThat(pdf.notice().orElseThrow()).contains("no text on page 2.");
    }

    @ParameterizedTest
    @CsvSource({
        "Tide tables, Ann Lee, true",
        "Microsoft Word - tides.docx, Administrator, false",
        "Untitled-1, user, false",
        "tides.dvi, Unknown, false"
    })
    void propertiesAreKeptUnlessAProgramLeftThem(String title, String author, boolean kept) {
        TestPdf pdf = TestPdf.of(text(72, 700, "Text"));
        pdf.document
                .getDocumentInformation()
                .getCOSObject()
                .addAll(dictionary("Title", title, "Author", author, "CreationDate", "D:20240309120000Z"));

        assertThat(pdf.convert().properties())
                .isEqualTo(DocumentProperties.of(kept ? title : "", kept ? author : "", "2024-03-09", ""));
    }

    private static String paragraph(int x, int y) {
        return lines(x, y, FIRST, SECOND);
    }

    private static String marked(int id, String content) {
        return "/Span <</MCID " + id + ">> BDC " + content + " EMC\n";
    }
}
