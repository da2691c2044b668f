package io.fetchcache.convert.html.content;

import static io.fetchcache.convert.html.content.Pages.FIRST;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.ConversionBudget;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoresTest {
    @ParameterizedTest
    @CsvSource({"div, 0.4, true", "div, 0.02, false", "nav, 0.4, false", "div class=comments, 0.4, true"})
    void isUncertainWhenUnmarkedTextThatMayBeContentIsDropped(String tag, float score, boolean uncertain) {
        String sentence = Jsoup.parse(FIRST).text();
        String page = "<p>" + sentence.repeat(20) + "</p><" + tag + ">" + sentence.repeat(15);
        PageLayout layout = new PageLayout(new BlockTree(Jsoup.parse(page), ConversionBudget.unlimited()));

        Scores scores = new Scores(layout, new PageType.Chances(List.of()), new float[] {0.9f, score});

        assertThat(scores.isUncertainOf(new boolean[] {true, false})).isEqualTo(uncertain);
        assertThat(scores.isUncertainOf(new boolean[] {true, true})).isFalse();
    }
}
