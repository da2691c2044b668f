package io.fetchcache.convert.office;

import static io.fetchcache.convert.office.Samples.convert;
import static io.fetchcache.convert.office.Samples.docx;
import static io.fetchcache.convert.office.Samples.saved;
import static io.fetchcache.convert.office.Samples.xlsx;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.Conversion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OfficeConverterTest {
    private static final String FEES = """
            | Berth | Depth | Fee |
            |---|---|---|
            | North | | 40 |
            | North | 6 m | 55 |
            | Closed | Closed | 0 |""";

    @ParameterizedTest
    @ValueSource(strings = {"report.docx", "report.odt"})
    void aDocumentKeepsItsStructureAndLosesDeletedAndHiddenText(String name) {
        Conversion report = convert(saved(name));

        assertThat(report.text()).isEqualTo("""
                # Dredging

                The channel is **safe** over 900 m^2, at ~~50~~ 40 a night.[1] See the [tide tables](https://example.com/tides).[2]

                1. Call the office
                   - (a) by radio
                   - (b) by phone
                2. Moor

                Then, on shore:

                3. Pay

                ## Fees

                %s

                - Water
                  - Fresh
                - Power

                ```
                if (tide < 2)
                    wait();
                ```

                Signed.

                Closed on Sundays.

                ## Notes

                1. Surveyed in March.
                2. Comment by Editor:

                   Check the fee.""".formatted(FEES));
        assertThat(report.anchors().offsetOf("fees")).hasValue(report.text().indexOf("## Fees"));
        assertThat(report.properties().title()).hasValue("Harbour report");
        assertThat(report.properties().author()).hasValue("Harbour Office");
        assertThat(report.properties().date()).hasValue("2026-03-09");
    }

    @ParameterizedTest
    @ValueSource(strings = {"accounts.xlsx", "accounts.ods"})
    void cellsReadAsTheSpreadsheetDisplaysThem(String name) {
        assertThat(convert(saved(name)).text()).isEqualTo("""
                ## Fees

                Fees for March

                | Berth | Due | Fee | Used |
                |---|---|---|---|
                | North | 9 Mar 2026 | $1,234.50 | 25.6% |
                | North | | $80.00 | 100.0% |
                | [Total](https://example.com/total) | | $1,314.50[1] | |

                ## Notes

                1. Comment:

                   Before tax.""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"talk.pptx", "talk.odp"})
    void eachSlideIsASectionWithItsNotes(String name) {
        Conversion talk = convert(saved(name));

        assertThat(talk.text()).isEqualTo("""
                ## Slide 1: Plans

                - Dredge
                  - The [north channel](https://example.com/north)
                - Reopen

                ### Speaker notes

                Mention the grant.

                ## Slide 3: Fees

                """ + FEES);
        assertThat(talk.anchors().offsetOf("page=3")).hasValue(talk.text().indexOf("## Slide 3"));
        assertThat(talk.properties().title()).as("a tool's default title").isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "accounts.xlsx, scratch",
        "accounts.xlsx, unpaid",
        "accounts.xlsx, thin",
        "accounts.ods, scratch",
        "accounts.ods, unpaid",
        "accounts.ods, thin",
        "talk.pptx, Backup",
        "talk.odp, Backup"
    })
    void whatIsHiddenIsAnnouncedAndComesWithRaw(String name, String hidden) {
        assertThat(convert(saved(name)).notice().orElseThrow()).contains("raw=true");
        assertThat(convert(saved(name), true).text()).contains(hidden);
        assertThat(convert(saved(name), true).notice()).isEmpty();
    }

    @Test
    void aBookSavedByLibreOfficeKeepsItsTextLinksAndTables() {
        Conversion book = convert(saved("report.epub"));

        assertThat(book.text())
                .contains("[tide tables](https://example.com/tides)", "| North | 6 m | 55 |", "Surveyed in March.");
        assertThat(book.properties().title()).hasValue("Harbour report");
    }

    @Test
    void chaptersComeInTheOrderOfTheSpine() {
        Conversion book = convert(Samples.zip(
                "META-INF/container.xml", "<container><rootfile full-path='book/a.opf'/></container>",
                "book/a.opf", """
                        <package><manifest>
                          <item id='a' href='a.xhtml' media-type='application/xhtml+xml'/>
                          <item id='b' href='../b.xhtml' media-type='application/xhtml+xml'/>
                        </manifest><spine><itemref idref='b'/><itemref idref='a'/></spine></package>""",
                "book/a.xhtml",
                        "<html><head><title/></head><body><h1 id='ebb'>Ebb</h1><img src='m.png' alt='A map'/></body></html>",
                "b.xhtml", "<html><body><p>Flood 🌊, then <a href='book/a.xhtml'>ebb</a>.</p></body></html>"));

        assertThat(book.text()).isEqualTo("Flood 🌊, then ebb.\n\n# Ebb\n\n(Image: A map)");
        assertThat(book.anchors().offsetOf("ebb")).hasValue(20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <p><ins><r><t>new</t></r></ins><moveFrom><r><t>old</t></r></moveFrom></p> | new
            <sdt><sdtContent><p><sdt><sdtContent><r><t>filled in</t></r></sdtContent></sdt></p></sdtContent></sdt> | filled in
            <p><r><rPr><b/></rPr><t>in </t></r><r><rPr><b val="1"/></rPr><t>two</t></r><r><rPr><b val="0"/></rPr><t> runs</t></r></p> | **in two** runs
            <p><r><t>5 </t><sym font="Symbol" char="F06D"/><t>g </t><sym font="Wingdings" char="F0FC"/></r></p> | 5 μg ✓
            <p><r><t>5 </t></r><r><rPr><rFonts ascii="Symbol"/></rPr><t>m</t></r><r><t>g</t></r></p> | 5 μg
            <p><oMath><f><num><r><t>1</t></r></num><den><r><t>2</t></r></den></f></oMath></p> | $\\frac{1}{2}$
            <p><r><fldChar fldCharType="begin"/><instrText>HYPERLINK "https://example.com/"</instrText><fldChar fldCharType="separate"/><t>site</t><fldChar fldCharType="end"/><t>.</t></r></p> | [site](https://example.com/).
            """)
    void whatWordWritesIsReadAsWordShowsIt(String body, String markdown) {
        assertThat(convert(docx(body)).text()).isEqualTo(markdown);
    }

    @Test
    void aSparseSheetStaysSmallAndAFormulaWithNoValueIsShown() {
        byte[] sheet = xlsx("""
                <row r='1'><c r='A1' t='inlineStr'><is><t>near</t></is></c><c r='XFD1' t='inlineStr'><is><t>far</t></is></c></row>
                <row r='1048576'><c r='XFD1048576'><f>1+1</f><v/></c></row>""");

        assertThat(convert(sheet).text()).isEqualTo("## Data\n\n| near | far |\n|---|---|\n| | =1+1 |");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.05          | 164 | 0.0%;[Red]\\-0.0%   | 5.0%
            -0.05         | 164 | 0.0%_);\\(0.0%\\)   | (5.0%)
            -2            | 164 | 0.00;[Red]0.00;0    | -2.00
            -2            | 164 | 0.00;[Red]\\(0.00\\) | (2.00)
            2.5           | 164 | General" kg"        | 2.5 kg
            2             | 164 | General" kg"        | 2 kg
            0             | 164 | "Yes";;"No"         | No
            0             | 164 | #,##0;-#,##0;;@     | ''
            1200          | 164 | #,##0;-#,##0;;@     | 1,200
            45000         | 164 | [$-411]ge.m.d       | 2023-03-15
            45000         | 164 | m"月"d"日"(aaa)      | 2023-03-15
            40            | 164 | [Red]0\\ \\d\\a\\y    | 40 day
            4006381333931 | 0   | ''                  | 4006381333931
            4.5E13        | 49  | ''                  | 45000000000000
            45000         | 31  | ''                  | 2023-03-15
            45000         | 57  | ''                  | 2023-03-15
            0.5           | 32  | ''                  | 12:00:00
            7             | 24  | ''                  | 7
            """)
    void aNumberKeepsItsValueSignAndUnit(String stored, int formatId, String code, String shown) {
        assertThat(new CellFormatter(false).format(stored, formatId, code)).isEqualTo(shown);
    }

    @Test
    void aTextBoxFollowsItsSheet() {
        byte[] xlsx = xlsx(
                "<row><c><v>1</v></c></row>",
                "xl/_rels/sheet%201.xml.rels",
                Samples.relationship("drawing", "d.xml"),
                "xl/d.xml",
                "<wsDr><sp><txBody><p><r><t>In euros</t></r></p></txBody></sp></wsDr>");
        byte[] ods = Samples.ods("""
                <table-row><table-cell><p>1</p><frame><text-box><p>In euros</p></text-box></frame></table-cell></table-row>""");

        assertThat(convert(xlsx).text()).isEqualTo(convert(ods).text()).isEqualTo("## Data\n\n1\n\nIn euros");
    }

    @Test
    void aListThatIsNumberedByAListStyleKeepsItsNumbers() {
        byte[] file = docx(
                "<p><pPr><numPr><numId val='1'/></numPr></pPr><r><t>Moor</t></r></p>",
                "word/_rels/document.xml.rels",
                Samples.relationship("numbering", "n.xml"),
                "word/n.xml",
                """
                <numbering><abstractNum abstractNumId='0'><numStyleLink val='Terms'/></abstractNum>
                <abstractNum abstractNumId='1'><styleLink val='Terms'/><lvl><lvlText val='%1.'/></lvl></abstractNum>
                <num numId='1'><abstractNumId val='0'/></num></numbering>""");

        assertThat(convert(file).text()).isEqualTo("1. Moor");
    }

    @Test
    void aChartBecomesATableOfItsValues() {
        byte[] file = Samples.zip(
                "_rels/.rels",
                Samples.relationship("officeDocument", "d.xml"),
                "d.xml",
                "<document xmlns:r='x/relationships'><body><p><r><drawing><graphicData><chart r:id='one'/></graphicData></drawing></r></p></body></document>",
                "_rels/d.xml.rels",
                Samples.relationship("chart", "c.xml"),
                "c.xml",
                """
                        <chartSpace><chart><title><t>Berths</t></title><ser><tx><v>Used</v></tx>
                        <cat><pt idx='0'><v>May</v></pt><pt idx='1'><v>June</v></pt></cat>
                        <val><formatCode>0%</formatCode><pt idx='1'><v>0.5</v></pt></val></ser></chart></chartSpace>""");

        assertThat(convert(file).text()).isEqualTo("Chart: Berths\n\n| | Used |\n|---|---|\n| May | |\n| June | 50% |");
    }
}
