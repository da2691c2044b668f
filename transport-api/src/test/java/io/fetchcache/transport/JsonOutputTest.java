package io.fetchcache.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonOutputTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "plain", "\"quoted\" \\ \n\t\u0001", "東京 🙂"})
    void aJsonParserReadsBackWhatWasWritten(String text) {
        Document document = Document.markdown(text).with("title", text);

        String json = new JsonOutput()
                .document("> \"note\"\n", document).buffers().stream()
                        .map(UTF_8::decode)
                        .collect(Collectors.joining());

        JsonNode parsed = JsonMapper.shared().readTree(json);
        assertThat(parsed.get("page_content").asString()).isEqualTo("> \"note\"\n" + text);
        assertThat(parsed.get("metadata").get("title").asString()).isEqualTo(text);
    }
}
