package io.fetchcache.excerpt;

import static io.fetchcache.excerpt.Documents.cut;
import static io.fetchcache.excerpt.Documents.document;
import static io.fetchcache.excerpt.Documents.filler;
import static io.fetchcache.excerpt.Documents.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t"})
    void aRowOfACsvFileComesWholeAndWithItsHeader(String separator) {
        String rows = IntStream.range(0, 200)
                .mapToObj(i -> "P" + i + "|5\" pipe|\r\n")
                .collect(Collectors.joining());
        String row = "Dover|\"Deep| \"\"busy\"\"\nand windy\"|7\r\n";
        Document file = document(("port|note|depth\r\n" + rows + row + rows).replace("|", separator));

        assertThat(query(file, "Dover"))
                .contains(("]\nport|note|depth\nP199|5\" pipe|\r\n" + row).replace("|", separator))
                .hasSizeLessThan(300);
    }

    @Test
    void aVeryWideHeaderLeavesRoomForTheRow() {
        String table = "| wide ".repeat(2000) + "|\n|---|\n" + "| Hull |\n".repeat(9) + "| Dover |\n";

        assertThat(query(document(table), "Dover")).contains("| wide | wide", "| Dover |");
    }

    @ParameterizedTest
    @EnumSource(Language.class)
    void everyLanguageHasAStemmerAndStopWords(Language language) {
        assertThat(language.newStemmer().getClass().getSimpleName()).isEqualToIgnoringCase(language + "Stemmer");
        assertThat(language.isStopWord("lighthouse")).isFalse();
    }

    @Test
    void aCodeIsSoughtAsAWhole() {
        Document codes = document(
                "- BY-DE is the wrong one.\n\n".repeat(30) + filler(9) + "- DE-BY is Bavaria.\n\n" + filler(9));

        assertThat(query(codes, "DE-BY")).contains("Bavaria").doesNotContain("wrong");
        assertThat(query(codes, "DE-XX")).contains("The exact phrase does not occur.");
    }

    @Test
    void aQuestionAboutAVersionGetsThatRelease() {
        Document changelog =
                document("## 3.2.1\n\n" + "What changed: 1, 2 and 3.\n\n".repeat(99) + "## May, 1.2.3\n\nFaster.");

        assertThat(query(changelog, "What changed in 1.2.3?", 800)).contains("Faster.");
    }

    @Test
    void passagesAreVerbatimInDocumentOrderAndSayWhereTheyAre() {
        String text = "# Sea 🌊\n\n## Moon\n\nA spring tide is large.\n\n## Birds\n\n" + filler(50)
                + "## Sun\n\nThe spring tide follows the new moon.\n";

        String reply = query(document(text), "When is a spring tide?");

        assertThat(reply)
                .startsWith("[Excerpt: ")
                .containsSubsequence(
                        "[Sea 🌊 > Moon | start_char=9]\n## Moon\n\nA spring tide is large.",
                        "[Sea 🌊 > Sun | ",
                        "The spring tide follows the new moon.")
                .doesNotContain("Gulls");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The pumps were running all night.                     | pump runs
            Call stripIndent on the block.                        | strip indent
            Raise work_mem for large sorts.                       | WORK_MEM
            Le café est fermé.                                    | cafe
            Write a ?? b for a default.                           | ??
            Приливы вызывает притяжение Луны.                     | прилив луна
            東京の人口は約千四百万人です。                          | 東京の人口は？
            น้ำขึ้นน้ำลงเกิดจากแรงดึงดูดของดวงจันทร์                       | ดวงจันทร์
            서울의 인구는 천만 명이다.                               | 서울 인구
            """)
    void wordsMatchInOtherFormsAndScripts(String sentence, String question) {
        assertThat(query(document(filler(30) + sentence + "\n\n" + filler(30)), question, 600))
                .contains(sentence);
    }

    @Test
    void theLanguageOfLatinScriptIsToldFromTheText() {
        String german = "Die Möwen kreisen über dem Hafen, und die Boote warten auf die Flut.\n\n".repeat(30);

        assertThat(query(document(german + "Alte Häuser stehen am Deich."), "Haus", 500))
                .contains("Häuser");
    }

    @Test
    void aQuotedPhraseMustMatchExactly() {
        Document document = document(
                "# A\n\nThe water is high, high water is near.\n\n# B\n\nAt *low*\nwater we walk.\n\n# C\n\nThe water is low.");

        assertThat(query(document, "\"low water\"")).contains("we walk").doesNotContain("is low.", "is near");
        assertThat(query(document, "“water low”")).startsWith("[Nothing in this document matches");
        assertThat(query(document, "\"water low\" walk")).contains("The exact phrase does not occur.", "we walk");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "## max_depth (integer)\n\nLimits DIGGING.",
                "**`max_depth`**\n\nLimits DIGGING.",
                "| name | use |\n| --- | --- |\n| `max_depth` | Limits DIGGING. |",
                "- `max_depth`: limits DIGGING.",
                "```python\ndef max_depth(tree):\n    return DIGGING\n```"
            })
    void theDefinitionOfANameOutranksItsMentions(String definition) {
        String mentions = "See max_depth, since max_depth matters and max_depth is often set too low.\n\n".repeat(40);

        assertThat(query(document(mentions + definition + "\n\n# Rest\n\n" + mentions), "max_depth", 700))
                .contains("DIGGING");
    }

    @Test
    void aRowComesWithItsHeaderAndCodeWithItsFence() {
        String rows = IntStream.range(0, 300)
                .mapToObj(i -> "| port" + i + " | " + i + " |\n")
                .collect(Collectors.joining());
        String code = "step();\n".repeat(300);
        Document document = document("| port | depth |\n| --- | --- |\n" + rows + "| Dover | 9 |\n" + rows
                + "\n````java\n" + code + "launch();\n" + code + "````\n");

        assertThat(query(document, "Dover"))
                .containsPattern("]\n\\| port \\| depth \\|\n\\| --- \\| --- \\|\n(.*\n)?\\| Dover");
        assertThat(query(document, "launch")).containsPattern("(?s)]\n````java\n.*launch\\(\\);.*\n````$");
    }

    @Test
    void aPassageOfALongCommentNamesItsAuthor() {
        String quoted = filler(20).replaceAll("(?m)^", "  > ");
        Document thread = document("## Comments\n\n- ada (12):\n" + quoted + "  > Bring a sextant.\n- bob (1): No.\n");

        assertThat(query(thread, "sextant")).contains("[Comments > ada (12) | start_char=");
    }

    @Test
    void addressesAreNotSearched() {
        Document document = document("# Ports\n\nSee [the list](https://site.test/sextant).\n\n# Ships\n\nNone.");

        Document reply = cut(document, TextSelection.ALL.withQuery("where is the sextant"));

        assertThat(reply.metadata()).containsEntry(Metadata.EXCERPT, "no_match");
        assertThat(reply.text().toString())
                .startsWith("[Nothing in this document matches")
                .contains("- Ships (start_char=");
    }

    @Test
    void wordsThatTheTextLacksAreNamed() {
        assertThat(query(document(filler(5)), "gulls and albatrosses")).contains("Not found: \"albatrosses\".");
    }

    @Test
    void aSectionLimitsTheSearch() {
        Document document = document("# Hull\n\nThe depth is nine.\n\n# Dover\n\nThe depth is six.");

        assertThat(cut(document, TextSelection.ALL.withSection("Dover").withQuery("depth"))
                        .text()
                        .toString())
                .contains("six")
                .doesNotContain("nine");
    }

    @Test
    void anExcerptOfJsonIsMarkdown() {
        Document json = Document.of("[" + "{\"bird\":\"gull\"},".repeat(2000) + "{\"tool\":\"sextant\"}]", Format.JSON);

        Document reply = cut(json, TextSelection.ALL.withQuery("sextant"));

        assertThat(reply.isMarkdown()).isTrue();
        assertThat(reply.text().toString()).contains("sextant").hasSizeLessThan(1500);
    }

    @Test
    void aVeryLongQueryIsRefused() {
        assertThatThrownBy(() -> TextSelection.ALL.withQuery("a".repeat(1001)))
                .isInstanceOf(FetchException.class)
                .hasMessageContaining("'query'");
    }
}
