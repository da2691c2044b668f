package io.fetchcache.app.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.FetchRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ListedUrlTest {

    @Test
    void fileNamesAreSafeAndDifferWhereUrlsDo() {
        List<String> urls = List.of(
                "https://a.test/Page",
                "https://a.test/page",
                "https://a.test/page/",
                "https://a.test/page?id=1",
                "https://a.test/page?id=2",
                "http://a.test/page",
                "https://a.test/..%2F..%2Fetc%00/5%",
                "https://con/",
                "http://[::1]:8080/",
                "https://a.test/%E6%9D%B1%E4%BA%AC",
                "https://a.test/" + "x".repeat(500) + "1",
                "https://a.test/" + "x".repeat(500) + "2");

        assertThat(urls.stream().map(ListedUrlTest::stem))
                .doesNotHaveDuplicates()
                .allMatch(stem -> stem.matches("[a-z0-9][a-z0-9-]{12,92}"));
    }

    @Test
    void aFileNameIsReadableAndTheSameForEverySpelling() {
        assertThat(stem("HTTPS://A.test:443/docs/Z%C3%BCrich?b=2&a=1#top"))
                .startsWith("a-test-docs-zurich-")
                .isEqualTo(stem("https://a.test/docs/Z%C3%BCrich?a=1&b=2"));
    }

    @Test
    void aFileNameShowsNoSecret() {
        assertThat(stem("https://me:hunter2@a.test/p?token=swordfish")).matches("a-test-p-[0-9a-f]{12}");
    }

    private static String stem(String url) {
        return ListedUrl.of(FetchRequest.of(url), request -> new CompletableFuture<>())
                .fileStem();
    }
}
