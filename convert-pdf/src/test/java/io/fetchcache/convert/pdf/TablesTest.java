package io.fetchcache.convert.pdf;

import static io.fetchcache.convert.pdf.TestPdf.grid;
import static io.fetchcache.convert.pdf.TestPdf.lines;
import static io.fetchcache.convert.pdf.TestPdf.markdown;
import static io.fetchcache.convert.pdf.TestPdf.row;
import static io.fetchcache.convert.pdf.TestPdf.rule;
import static io.fetchcache.convert.pdf.TestPdf.text;
import static io.fetchcache.convert.pdf.TestPdf.textAt;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.Conversion;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every value must stay under its own heading, however the table is drawn. */
class TablesTest {
    private static final String ROWS = row(700, "Item", "Paid out", "Paid in")
            + row(680, "Dredging of the / north quay", "1 200", "")
            + row(650, "Berths", "", "450.00")
            + row(630, "Fuel", "310", "");
    private static final String TABLE = """
            | Item | Paid out | Paid in |
            |---|---|---|
            | Dredging of the north quay | 1 200 | |
            | Berths | | 450.00 |
            | Fuel | 310 | |""";

    static Stream<String> decorations() {
        return Stream.of(
                "",
                grid(3, 714, 694, 662, 644, 624),
                grid(3, 714, 694, 624),
                rule(68, 714, 368, 714) + rule(68, 694, 368, 694) + rule(68, 624, 368, 624),
                "q 0.9 g 68 694 300 20 re 68 644 300 18 re f Q ",
                "q 0.9 g 68 694 100 20 re f 168 694 100 20 re f 268 694 100 20 re f Q ");
    }

    @ParameterizedTest
    @MethodSource("decorations")
    void blankCellsAndWrappedTextKeepTheirPlaces(String decoration) {
        assertThat(markdown(decoration + ROWS)).isEqualTo(TABLE);
    }

    @Test
    void aTableThatIsSetSidewaysIsRead() {
        assertThat(markdown("0 1 -1 0 800 100 cm " + grid(3, 714, 694, 662, 644, 624) + ROWS))
                .isEqualTo(TABLE);
    }

    @Test
    void aTableThatIsDrawnColumnByColumnIsReadByRow() {
        String[] names = IntStream.range(0, 14)
                .mapToObj(i -> i == 0 ? "Port" : "Quay " + (char) ('A' + i))
                .toArray(String[]::new);
        String[] dates = IntStream.range(0, 14)
                .mapToObj(i -> i == 0 ? "Date" : "07/" + i + "/2015")
                .toArray(String[]::new);

        assertThat(markdown(lines(200, 700, dates) + lines(72, 700, names)))
                .startsWith("| Port | Date |")
                .endsWith("| Quay N | 07/13/2015 |");
    }

    @Test
    void mergedCellsApplyToAllThatTheyCover() {
        String rules = rule(68, 714, 368, 714)
                + rule(168, 694, 368, 694)
                + rule(68, 674, 368, 674)
                + rule(168, 654, 368, 654)
                + rule(68, 634, 368, 634)
                + rule(68, 714, 68, 634)
                + rule(168, 714, 168, 634)
                + rule(268, 694, 268, 634)
                + rule(368, 714, 368, 634);
        String cells = row(700, "Region", "Tonnes")
                + row(680, "", "In", "Out")
                + row(660, "North", "120", "80")
                + row(640, "", "", "15");

        assertThat(markdown(rules + cells)).isEqualTo("""
                | Region | Tonnes / In | Tonnes / Out |
                |---|---|---|
                | North | 120 | 80 |
                | North | | 15 |""");
    }

    @Test
    void cellsThatAreCentredBesideWrappedOnesShareTheirRow() {
        String page = row(700, "Option", "Default", "Meaning")
                + row(676, "timeout", "long")
                + lines(272, 682, "How long one request", "May take")
                + row(646, "retries", "none")
                + lines(272, 652, "How often a request", "Is sent again")
                + row(622, "proxy", "", "The way out");

        assertThat(markdown(page))
                .contains(
                        "| timeout | long | How long one request May take |\n| retries | none | How often a request Is sent again |\n| proxy | | The way out |");
    }

    @Test
    void aSidewaysHeadingStaysOverItsColumn() {
        String page = grid(2, 760, 694, 674, 654) + text(72, 700, "Port")
                + "BT /R 10 Tf 0 1 -1 0 185 700 Tm (Tonnes) Tj ET " + row(680, "Wick", "15") + row(660, "Dover", "900");

        assertThat(markdown(page)).isEqualTo("| Port | Tonnes |\n|---|---|\n| Wick | 15 |\n| Dover | 900 |");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsGoOnOverPages(boolean headerRepeats) {
        String second = (headerRepeats ? row(700, "Item", "Paid out", "Paid in") : row(700, "Rope", "9", "2"))
                + row(680, "Ice", "", "70")
                + row(660, "Nets", "8", "");

        Conversion pdf = TestPdf.of(grid(3, 714, 694, 662, 644, 624) + ROWS, grid(3, 714, 694, 674, 654) + second)
                .convert();

        assertThat(pdf.text())
                .isEqualTo("[Page 1]\n\n" + TABLE + (headerRepeats ? "" : "\n| Rope | 9 | 2 |")
                        + "\n| Ice | | 70 |\n| Nets | 8 | |");
        assertThat(textAt(pdf, "page=2")).contains("Ice").doesNotContain("Fuel");
    }

    @Test
    void aTableWhoseColumnsAreInDoubtKeepsItsLayout() {
        String page = row(700, "Port", "In", "Out", "Fee")
                + row(686, "Wick", "1", "2", "3")
                + row(672, "Dover", "Closed for repair until the spring", "", "4")
                + row(658, "Poole", "Open only to small boats by day", "", "5")
                + row(644, "Hull", "6", "", "7");

        List<String> lines = markdown(page).lines().toList();

        assertThat(lines.get(0)).isEqualTo("```");
        assertThat(lines.get(5).indexOf('7')).isEqualTo(lines.get(1).indexOf("Fee"));
    }

    @Test
    void aTermThatIsTooLongForItsColumnKeepsItsDescription() {
        String page = row(700, "x", "an object.")
                + row(686, "tz", "a time zone.")
                + row(672, "stringsAreTreatedAsFactors")
                + row(660, "", "a flag.")
                + row(646, "n", "a count.");

        assertThat(markdown(page))
                .contains("| tz | a time zone. |\n| stringsAreTreatedAsFactors | a flag. |\n| n | a count. |");
    }

    @Test
    void aTableThatRunsOffThePageIsReadToItsEnd() {
        assertThat(markdown("1 0 0 1 0 -660 cm " + ROWS)).isEqualTo(TABLE);
    }

    @Test
    void aBarChartIsNoTableAndKeepsItsLabelsBesideItsValues() {
        int[][] shares = {{55, 30, 15}, {40, 42, 18}, {22, 61, 17}, {70, 14, 16}};
        StringBuilder page = new StringBuilder();
        for (int bar = 0; bar < shares.length; bar++) {
            page.append(text(72, 700 - 25 * bar, "Port " + "ABCD".charAt(bar)));
            int x = 110;
            for (int share : shares[bar]) {
                page.append("0.%d g %d %d %d 18 re f 0 g ".formatted(share, x, 695 - 25 * bar, 3 * share))
                        .append(text(x + 9, 700 - 25 * bar, share + "%"));
                x += 3 * share;
            }
        }

        assertThat(markdown(page.toString())).startsWith("```").containsPattern("Port C +22% +61% +17%\n");
    }

    @Test
    void aBlankFormKeepsItsHeadings() {
        assertThat(markdown(grid(3, 714, 694, 674, 654) + row(700, "Trial", "Mass", "Volume")))
                .isEqualTo("| Trial | Mass | Volume |\n|---|---|---|");
    }

    @Test
    void contentsAndNumberedItemsAreNoTables() {
        String contents = row(700, "Tides", "", "3")
                + row(686, "Winds", "", "8")
                + row(672, "Ports", "", "15")
                + row(658, "Fees", "", "21");
        String items = IntStream.range(1, 5)
                .mapToObj(i -> text(72, 700 - 14 * i, i + ".") + text(96, 700 - 14 * i, "Step"))
                .collect(Collectors.joining());

        assertThat(markdown(contents)).matches("Tides 3\\s+Winds 8\\s+Ports 15\\s+Fees 21");
        assertThat(markdown(items)).isEqualTo("1. Step\n2. Step\n3. Step\n4. Step");
    }

    @Test
    void inRandomTablesNoValueIsLostOrMoved() {
        Random random = new Random(17);
        for (int round = 0; round < 150; round++) {
            int columns = 3 + random.nextInt(3);
            int rows = 4 + random.nextInt(8);
            boolean rightAligned = random.nextBoolean();
            StringBuilder page = new StringBuilder(
                    random.nextBoolean()
                            ? grid(
                                    columns,
                                    IntStream.rangeClosed(0, rows)
                                            .map(i -> 712 - 18 * i)
                                            .toArray())
                            : "");
            List<String> expected = new ArrayList<>();
            for (int row = 0; row < rows; row++) {
                int certain = 1 + random.nextInt(columns - 1);
                StringBuilder line = new StringBuilder("|");
                for (int column = 0; column < columns; column++) {
                    boolean label = row == 0 || column == 0;
                    String cell = label
                            ? "Name" + (char) ('a' + row + column)
                            : column == certain || random.nextBoolean() ? String.valueOf(random.nextInt(99_999)) : "";
                    page.append(text(
                            72 + 100 * column + (rightAligned && !label ? 60 - 5.56 * cell.length() : 0),
                            700 - 18 * row,
                            cell));
                    line.append(cell.isEmpty() ? " |" : " " + cell + " |");
                }
                expected.add(line.toString());
            }

            assertThat(markdown(page.toString()).lines().filter(line -> !line.startsWith("|-")))
                    .as("round %d", round)
                    .containsExactlyElementsOf(expected);
        }
    }

    @Test
    void headingsAtTheLeftOfWideColumnsStandOverValuesAtTheRight() {
        String page = row(700, "Date", "Debit", "Credit", "Balance")
                + text(72, 684, "2 Mar")
                + text(235, 684, "500.00")
                + text(435, 684, "100.00")
                + text(72, 668, "5 Mar")
                + text(335, 668, "210.00")
                + text(435, 668, "310.00")
                + text(72, 652, "6 Mar")
                + text(235, 652, "110.00")
                + text(435, 652, "200.00");

        assertThat(markdown(page)).isEqualTo("""
                | Date | Debit | Credit | Balance |
                |---|---|---|---|
                | 2 Mar | 500.00 | | 100.00 |
                | 5 Mar | | 210.00 | 310.00 |
                | 6 Mar | 110.00 | | 200.00 |""");
    }

    @Test
    void aCurrencySignAtTheLeftOfItsCellStaysWithItsOwnAmount() {
        String page = row(700, "Item", "2025", "2024")
                + row(684, "Berths", "1,200", "1,100")
                + text(140, 684, "$")
                + text(200, 684, "$")
                + row(668, "Fuel", "3,100", "2,900")
                + row(652, "Tolls", "4,500", "4,400");

        assertThat(markdown(page)).contains("| Item | 2025 | 2024 |", "| Berths | $ 1,200 | $ 1,100 |");
    }
}
