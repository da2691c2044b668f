package io.fetchcache.excerpt;

import static io.fetchcache.excerpt.Documents.cut;
import static io.fetchcache.excerpt.Documents.document;
import static io.fetchcache.excerpt.Documents.filler;
import static io.fetchcache.excerpt.Documents.section;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutlineTest {
    private static String outline(Document document, String section, int start) {
        return cut(document, new TextSelection(new Window(start, 0), section, "", true, true))
                .text()
                .toString();
    }

    @Test
    void headingsAreNestedWithTheirOffsetsAndSizes() {
        assertThat(outline(
                        document("# Sea\n\n## [Tides](https://site.test/t) *now*\n\nTwo.\n\n## Waves\n\nMany."), "", 0))
                .endsWith("""
                        - Sea (start_char=0, 67 chars)
                          - Tides now (start_char=7, 43 chars)
                          - Waves (start_char=52, 15 chars)""");
    }

    @Test
    void thousandsOfHeadingsAreListedInBoundedParts() {
        Document document = document(IntStream.range(0, 5000)
                .mapToObj(i -> "## Item " + i + "\n\nText.\n\n")
                .collect(Collectors.joining()));

        String first = outline(document, "", 0);
        int next = Integer.parseInt(first.replaceFirst("(?s).*outline=true and start_char=(\\d+).*", "$1"));

        assertThat(first).hasSizeLessThanOrEqualTo(6000);
        assertThat(outline(document, "", next))
                .contains("]\n\n- Item " + (first.lines().count() - 4) + " (");
    }

    @Test
    void deeperLevelsGiveWayAndAreListedForOneSection() {
        String items = "### Item\n\nText.\n\n".repeat(100);
        Document document = document("## A\n\n" + items + "## B\n\n" + items + "## C\n\n" + items + "### Last\n\n.");

        assertThat(outline(document, "", 0))
                .contains("- A (", "- B (", "- C (", "not listed")
                .doesNotContain("Last");
        assertThat(outline(document, "C", 0)).contains("  - Last (").doesNotContain("- A (");
    }

    @Test
    void aTextWithoutHeadingsIsListedByItsFirstWords() {
        assertThat(outline(document(filler(100)), "", 0).lines().skip(2))
                .hasSizeGreaterThan(3)
                .allMatch(line -> line.startsWith("- Gulls circle"));
    }
}
