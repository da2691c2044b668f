package io.fetchcache.excerpt;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class AnyTextTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "\n",
                        "\n",
                        "\n\n",
                        "\n\n",
                        "\r\n",
                        " ",
                        "  ",
                        "# ",
                        "## ",
                        "- ",
                        "1. ",
                        "> ",
                        "**",
                        "```",
                        "`",
                        "~~~",
                        "| a |",
                        "\n| --- |\n",
                        "===",
                        "---",
                        "[",
                        "](/a)",
                        "![",
                        "\\",
                        ":",
                        ". ",
                        "Tide",
                        "tide_mark",
                        "🌊",
                        "潮汐。",
                        "\u0301",
                        "ﷺ",
                        "ﾞ",
                        "⟨a⟩",
                        "\n**[s](/s)**\n",
                        "⟨L1⟩",
                        "⟨page=1⟩",
                        "⟨page=2⟩",
                        "\n**Tide**\n",
                        "\n## Tide\n",
                        "The tide is high. ".repeat(20),
                        "x".repeat(600))
                .list()
                .ofMaxSize(60)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of(
                "",
                "",
                "",
                "a",
                "Tide",
                "tide_mark",
                "\"tide is\"",
                "\"**\"",
                "潮",
                "L2-L3",
                "L0",
                "page=1",
                "#",
                "(",
                "%",
                "_",
                "\u0301",
                "Tide > Tide",
                "tide-1");
    }

    @Property(tries = 3000, seed = "16")
    void everySelectionGetsAReplyWithinItsSize(
            @ForAll("texts") String text,
            @ForAll("names") String section,
            @ForAll("names") String query,
            @ForAll boolean outline,
            @ForAll boolean links,
            @ForAll @IntRange(max = 300) int start,
            @ForAll @IntRange(min = 1, max = 1500) int maxChars) {
        Document reply = Documents.cut(
                Documents.document(text),
                new TextSelection(new Window(start, maxChars), section, query, outline, links));

        assertThat(reply.text().length()).isLessThanOrEqualTo(maxChars);
        String next = reply.metadata().get(Metadata.NEXT_START_CHAR);
        assertThat(next == null || Integer.parseInt(next) > start)
                .as("reading on makes progress")
                .isTrue();
    }

    @Property(tries = 500, seed = "16")
    void previewsJoinToTheWhole(@ForAll("texts") String text, @ForAll @IntRange(min = 1, max = 900) int maxChars) {
        Document document = Documents.document(text);
        StringBuilder joined = new StringBuilder();
        for (String start = "0"; start != null; ) {
            TextSelection selection = TextSelection.ALL.withWindow(new Window(Integer.parseInt(start), maxChars));
            Excerpts.Preview preview = Documents.EXCERPTS
                    .preview(document, selection, maxChars / 4)
                    .join();
            assertThat(preview.window().text().length() + PlainText.length(preview.outline()))
                    .isLessThanOrEqualTo(maxChars);
            joined.append(preview.window().text());
            start = preview.window().metadata().get(Metadata.NEXT_START_CHAR);
        }

        assertThat(joined).hasToString(document.text().toString());
    }
}
