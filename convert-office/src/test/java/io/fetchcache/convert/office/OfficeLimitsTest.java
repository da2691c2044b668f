package io.fetchcache.convert.office;

import static io.fetchcache.convert.office.Samples.convert;
import static io.fetchcache.convert.office.Samples.docx;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.FetchException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfficeLimitsTest {
    @Test
    void aSmallZipThatInflatesPastTheBudgetIsRefused() {
        assertRefused(docx("<p>" + "<r/>".repeat(2_000_000) + "</p>"), "XML elements");
        assertRefused(docx("<p><r><t>a</t></r></p>".repeat(300_000)), "too large");
        assertRefused(docx("<p a='" + "x".repeat(5 << 20) + "'/>"), "one XML tag");
        assertRefused(docx("<sdt>".repeat(5000) + "</sdt>".repeat(5000)), "levels of nesting");
    }

    @Test
    void aSizePastTheLimitIsRefusedBeforeAnythingIsUnpacked() {
        byte[] file = Samples.zip("content.xml", "<content/>");
        int directory = new String(file, ISO_8859_1).indexOf("PK\1\2");
        file[directory + 27] = 0x40; // The highest byte of the entry's stated size.

        assertRefused(file, "once unpacked");
    }

    @Test
    void aValueRepeatedOverAWholeSheetIsRefusedButBlanksAreNot() {
        String repeated =
                "<table-row number-rows-repeated='1048576'><table-cell number-columns-repeated='16384'>%s</table-cell></table-row>";

        assertRefused(Samples.ods(repeated.formatted("<p>x</p>")), "too large");
        assertThat(convert(Samples.ods(
                                "<table-row><table-cell><p>x</p></table-cell></table-row>" + repeated.formatted("")))
                        .text())
                .isEqualTo("## Data\n\nx");
    }

    @Test
    void anEntityIsNeverReadFromAFile(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "secret");
        String content =
                "<!DOCTYPE c [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><c><body><text><p>&e;</p></text></body></c>";

        assertRefused(Samples.zip("content.xml", content), "is not XML");
    }

    @Test
    void aStyleSheetThatEveryChapterNamesIsCountedOnce() {
        byte[] book = Samples.zip(
                "META-INF/container.xml",
                "<container><rootfile full-path='a.opf'/></container>",
                "a.opf",
                "<package><manifest><item id='a' href='a.html' media-type='text/html'/></manifest><spine>"
                        + "<itemref idref='a'/>".repeat(100) + "</spine></package>",
                "a.css",
                " ".repeat(100_000),
                "a.html",
                "<html><head><link rel='stylesheet' href='a.css'/></head><body><p>Ebb</p></body></html>");

        assertThat(convert(book).text().split("\n\n", -1)).hasSize(100);
    }

    @Test
    void otherFailuresNameTheirCause() {
        assertRefused(Samples.zip("readme.txt", "Hello"), "application/zip");
        assertRefused(Arrays.copyOf(Samples.saved("report.docx"), 4000), "incomplete zip");
        assertRefused(docx("<p/>"), "no visible text");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report.docx",
                "report.odt",
                "report.epub",
                "accounts.xlsx",
                "accounts.ods",
                "talk.pptx",
                "talk.odp"
            })
    void anyValueInAnyAttributeGivesADocumentOrAnError(String name) throws IOException {
        List<String> entries = new ArrayList<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(Samples.saved(name)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.getName().matches(".*(png|[Ll]ayout|theme|settings|[Mm]aster).*")) {
                    entries.addAll(List.of(entry.getName(), new String(zip.readAllBytes(), UTF_8)));
                }
            }
        }
        Pattern value = Pattern.compile("(?<!xmlns:\\w{1,12}|version|encoding)=\"[^\"]*\"");
        List<String> odd = List.of("", "0", "-1", "11", "999999999", "../..", "A0:ZZZ9999999", "%1\\\\\\$");
        Random random = new Random(1);
        int converted = 0;
        for (int round = 0; round < 25; round++) {
            String[] changed = entries.stream()
                    .map(text -> value.matcher(text)
                            .replaceAll(match -> random.nextInt(15) == 0
                                    ? "=\"" + odd.get(random.nextInt(odd.size())) + "\""
                                    : "$0"))
                    .toArray(String[]::new);
            try {
                converted += convert(Samples.zip(changed)).text().isEmpty() ? 0 : 1;
            } catch (FetchException refusal) {
                assertThat(refusal.retryable()).isFalse();
            }
        }
        assertThat(converted).isPositive();
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> convert(file))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        FetchException.class,
                        failure -> assertThat(failure.retryable()).isFalse());
    }
}
