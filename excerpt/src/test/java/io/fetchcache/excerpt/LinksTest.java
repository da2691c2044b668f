package io.fetchcache.excerpt;

import static io.fetchcache.excerpt.Documents.cut;
import static io.fetchcache.excerpt.Documents.document;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
    private static Document withoutLinks(Document document, int start, int maxChars) {
        return cut(document, new TextSelection(new Window(start, maxChars), "", "", false, false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            See [the 🌊 tides](https://site.test/a_(b)) now.        | See the 🌊 tides now.
            [![Map](https://site.test/m.png)](/map "The map")      | Map
            [`a[0]`](<https://site.test/a b>)                      | `a[0]`
            `[code](https://site.test/)` and handlers[0](event)    | `[code](https://site.test/)` and handlers[0](event)
            \\[not](https://site.test/)                            | \\[not](https://site.test/)
            """)
    void onlyTheMarkupOfLinksGoes(String markdown, String expected) {
        assertThat(withoutLinks(document(markdown), 0, 0).text()).hasToString(expected);
    }

    @Test
    void codeAndJsonAreLeftAlone() {
        String code = "```md\n[a](https://site.test/)\n```\n";
        Document json = Document.of("[\"[a](https://site.test/)\"]", Format.JSON);

        assertThat(withoutLinks(document(code), 0, 0).text()).hasToString(code);
        assertThat(withoutLinks(json, 0, 0).text()).isEqualTo(json.text());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 100})
    void windowsAreFullAndJoinAtOffsetsOfTheStoredText(int maxChars) {
        Document document = document("🌊 [tide](https://site.test/tide) ".repeat(40) + "[end](/e)");
        StringBuilder joined = new StringBuilder();
        for (String start = "0"; start != null; ) {
            Document window = withoutLinks(document, Integer.parseInt(start), maxChars);
            start = window.metadata().get(Metadata.NEXT_START_CHAR);
            assertThat(window.text().length()).isBetween(start == null ? 1 : maxChars, maxChars);
            joined.append(window.text());
        }

        assertThat(joined).hasToString("🌊 tide ".repeat(40) + "end");
    }
}
