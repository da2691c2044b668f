package io.fetchcache.engine.threads.reddit;

import static io.fetchcache.engine.threads.Fetching.claim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.UpstreamClient;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedditUrlTest {
    private static final String THREAD = "https://www.reddit.com/comments/abc";

    private final RedditEngine.Builder builder =
            RedditEngine.builder(UpstreamClient.builder().build());
    private final RedditEngine engine = builder.build();

    @ParameterizedTest
    @CsvSource(textBlock = """
            https://www.reddit.com/r/Sea/comments/abc/tides/,            /comments/abc
            http://OLD.reddit.com/r/sea/comments/ABC,                    /comments/abc
            https://reddit.com/comments/abc.json,                        /comments/abc
            https://np.reddit.com/r/sea/comments/abc/tides/.json?ref=x,  /comments/abc
            https://m.reddit.com/user/Some-One/comments/abc/caf%C3%A9#x, /comments/abc
            https://sh.reddit.com/gallery/abc?context=3,                 /comments/abc
            https://redd.it/abc,                                         /comments/abc
            https://new.reddit.com/r/sea/comments/abc/comment/c1/,       /comments/abc/_/c1
            https://reddit.com/comments/abc/tides/c1?context=10000,      /comments/abc/_/c1?context=8
            https://reddit.com/r/Sea/s/AbC123?share_id=1,                /r/sea/s/AbC123
            https://reddit.com/u/someone/s/AbC123,                       /u/someone/s/AbC123
            https://reddit.com/r/Sea/?t=week&limit=25,                   /r/sea/hot
            https://reddit.com/r/sea+sky/top.json?t=week&limit=900,      /r/sea+sky/top?limit=100&t=week
            https://reddit.com/r/sea/new?after=t3_abc&limit=x,           /r/sea/new?after=t3_abc
            """)
    void reducesEverySpellingToOneThatItLeavesAlone(String url, String canonical) {
        FetchRequest claimed = claim(engine, url).orElseThrow();

        assertThat(claimed.url()).isEqualTo("https://www.reddit.com" + canonical);
        assertThat(engine.claim(claimed)).contains(claimed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://www.reddit.com/",
                "https://www.reddit.com/r/sea/wiki/index",
                "https://www.reddit.com/r/sea/search?q=tides",
                "https://www.reddit.com/r/sea/comments/",
                "https://www.reddit.com/r/sea.rss",
                "https://www.reddit.com/user/someone",
                "https://www.reddit.com/comments/a%2F..%2Fb",
                "https://www.reddit.com/.json/r/sea/s/AbC",
                "https://i.redd.it/abc",
                "https://www.reddit.com.example.org/comments/abc",
                "https://www.reddit.com@example.org/comments/abc",
                "https://www.reddit.com:8443/comments/abc",
                "https://example.org/www.reddit.com/comments/abc"
            })
    void leavesOtherUrlsToThePageEngine(String url) {
        assertThat(claim(engine, url)).isEmpty();
    }

    @Test
    void namingADefaultOrAnUnusedOptionChangesNothing() {
        assertThat(claim(engine, THREAD, "sort=top", "expand=3", "max_comments=0", "raw=true"))
                .isEqualTo(claim(engine, THREAD));
        assertThat(claim(engine, "https://reddit.com/r/sea", "expand=9"))
                .isEqualTo(claim(engine, "https://reddit.com/r/sea"));
    }

    @Test
    void aSortInTheUrlCountsUnlessTheCallerNamesOne() {
        assertThat(claim(engine, THREAD + "?sort=new")).isEqualTo(claim(engine, THREAD, "sort=new"));
        assertThat(claim(engine, THREAD + "?sort=new", "sort=top")).isEqualTo(claim(engine, THREAD));
    }

    @Test
    void theOperatorsDefaultsYieldToTheCallers() {
        RedditEngine configured = builder.defaults(
                        EngineOptions.NONE.with(Option.FORMAT, Format.TOON).with(RedditOptions.EXPAND, 9))
                .build();

        assertThat(claim(configured, THREAD, "expand=1")).isEqualTo(claim(engine, THREAD, "format=toon", "expand=1"));
    }

    @Test
    void refusesBadSettings() {
        assertThatIllegalArgumentException().isThrownBy(() -> builder.baseUrl("http://127.0.0.1:1/api"));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.credentials("", "secret"));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.quota(1, Duration.ZERO));
    }
}
