package io.fetchcache.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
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
        String json = '"' + Text.of(text).json().stream().map(UTF_8::decode).collect(Collectors.joining()) + '"';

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
        Document part = new Window(Integer.MAX_VALUE, Window.MAX_SIZE).cut(Document.markdown("a🙂c"));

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
    void aLongTextIsKeptInSmallArraysAndReadsTheSameAcrossThem() {
        for (int length : new int[] {65_535, 65_536, 65_537, 131_072, 200_000}) {
            int[] codePoints =
                    "🙂é東\n\u001b\"a".repeat(30_000).codePoints().limit(length).toArray();
            String string = new String(codePoints, 0, length);
            Text text = Text.of(string);

            assertThat(text.toString()).isEqualTo(string);
            assertThat(Text.sizeOf(string)).isEqualTo(text.size());
            assertThat(text.json()).allMatch(part -> part.remaining() < 512 << 10);
            for (int start : new int[] {1, 65_000, Math.min(length, 65_536), length}) {
                Text rest = Text.of(new String(codePoints, start, length - start));
                assertThat(text.slice(start, length)).isEqualTo(rest);
                assertThat(text.slice(start, length).version()).isEqualTo(rest.version());
            }
        }
    }
}
