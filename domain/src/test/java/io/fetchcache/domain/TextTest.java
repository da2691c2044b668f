package io.fetchcache.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class TextTest {
    @Provide
    Arbitrary<String> awkwardText() {
        return Arbitraries.of("a", " ", "\"", "\\", "\\u0041", "\n", "\r", "\t", "\0", "\u001f", "é", "東", "🙂")
                .list()
                .ofMaxSize(1500)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 200)
    void aJsonParserReadsBackWhatWasWritten(@ForAll("awkwardText") String text) {
        String json = '"' + UTF_8.decode(Text.of(text).json()).toString() + '"';

        assertThat(JsonMapper.shared().readTree(json).asString()).isEqualTo(text);
    }

    @Property(seed = "2", tries = 200)
    void windowsJoinToTheWholeAndCountCodePoints(
            @ForAll("awkwardText") String text, @ForAll @IntRange(min = 1, max = 600) int size) {
        Document whole = Document.markdown(text);
        StringBuilder joined = new StringBuilder();

        for (String next = "0"; next != null; ) {
            Document part = new Window(Integer.parseInt(next), size).cut(whole);
            String partText = part.text().toString();
            next = part.metadata().get(Metadata.NEXT_START_CHAR);
            if (next != null) {
                assertThat(partText.codePoints().count()).isEqualTo(size);
            }
            joined.append(partText);
        }

        assertThat(joined).hasToString(text);
    }

    @Test
    void aWindowPastTheEndIsEmptyAndSaysHowLongTheTextIs() {
        Document part = new Window(Integer.MAX_VALUE, Window.LARGEST).cut(Document.markdown("a🙂c"));

        assertThat(part.text()).hasToString("");
        assertThat(part.metadata())
                .containsAllEntriesOf(Map.of("total_chars", "3", "truncated", "false"))
                .doesNotContainKey("next_start_char");
    }

    @Test
    void anUnpairedSurrogateCountsAsOneCharacter() {
        assertThat(Text.of("a\ud83db").slice(1, 3)).hasToString("?b");
    }

    @Test
    void theVersionFollowsTheText() {
        assertThat(Text.of("xsame").slice(1, 5).version())
                .isEqualTo(Text.of("same").version())
                .isNotEqualTo(Text.of("Same").version());
    }

    @Test
    void onlyWhiteSpaceIsBlank() {
        assertThat(Text.of(" \n\t".repeat(400)).isBlank()).isTrue();
        assertThat(Text.of(" \n\t".repeat(400) + "x").isBlank()).isFalse();
    }

    @Test
    void aLongTextIsEncodedWholeWhereverItsCharactersFall() {
        for (String lead : new String[] {"", "a", "ab", "abc", "abcd", "abcde"}) {
            String text = lead + "🙂é東\n\u001b".repeat(20_000);

            assertThat(Text.of(text).toString()).isEqualTo(text);
            assertThat(Text.sizeOf(text)).isEqualTo(Text.of(text).size());
        }
    }
}
