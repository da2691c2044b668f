package io.fetchcache.engine.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheHints;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CachingHeadersTest {
    private static final Instant NOW = Instant.parse("2030-01-01T12:00:00.500Z");

    /** Headers are separated by {@code &}, and a time of day stands for that time on the test's day. */
    @ParameterizedTest(name = "RFC 9111, {0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            4.2.2    | Last-Modified: 11:00:00                                   |            |
            5.2.2.9  | Cache-Control: public                                     |            |
            5.4      | Pragma: no-cache                                          |            |
            5.2.3    | Cache-Control: extension="no-store, max-age=1"            |            |
            5.2.2.1  | Cache-Control: max-age=300                                | 300        |
            5.2.2.1  | Cache-Control: max-age=0                                  | 0          |
            5.2      | Cache-Control: public & cache-control: MAX-AGE="300"      | 300        |
            4.2.1    | Cache-Control: max-age=300, max-age=900                   | 300        |
            4.2.1    | Cache-Control: max-age=soon                               | 0          |
            4.2.1    | Cache-Control: max-age=-5                                 | 0          |
            1.2.2    | Cache-Control: max-age=99999999999999999999999            | 315360000  |
            5.2.2.10 | Cache-Control: max-age=0, s-maxage=600                    | 600        | MUST_REVALIDATE
            5.2.2.2  | Cache-Control: max-age=300, must-revalidate               | 300        | MUST_REVALIDATE
            5.2.2.2  | Cache-Control: must-revalidate                            |            | MUST_REVALIDATE
            5.2.2.8  | Cache-Control: max-age=300, proxy-revalidate              | 300        | MUST_REVALIDATE
            5.2.2.4  | Cache-Control: max-age=300, no-cache                      | 0          | MUST_REVALIDATE
            5.2.2.4  | Cache-Control: no-cache="Set-Cookie, Link", max-age=300   | 300        |
            5.2.2.5  | Cache-Control: no-store, max-age=300                      | 0          | NO_STORE
            5.2.2.7  | Cache-Control: private, max-age=300                       | 0          | PRIVATE
            5.2.2.7  | Cache-Control: private="Set-Cookie", max-age=300          | 300        |
            4.1      | Cache-Control: max-age=300 & Vary: Accept, *              | 0          | MUST_REVALIDATE
            4.1      | Cache-Control: max-age=300 & Vary: Accept-Encoding        | 300        |
            5.3      | Date: 12:00:00 & Expires: 12:10:00                        | 600        |
            5.3      | Date: 13:00:00 & Expires: 13:10:00                        | 600        |
            5.3      | Expires: 12:10:00                                         | 599        |
            5.3      | Expires: 11:00:00                                         | 0          |
            5.3      | Expires: 0                                                | 0          |
            5.3      | Expires: 11:00:00 & Cache-Control: max-age=300            | 300        |
            5.1      | Cache-Control: max-age=300 & Age: 200                     | 100        |
            5.1      | Cache-Control: max-age=300 & Age: 900                     | 0          |
            5.1      | Cache-Control: max-age=300 & Age: old                     | 300        |
            4.2.3    | Cache-Control: max-age=300 & Date: 11:58:00 & Age: 20     | 180        |
            """)
    void eachDirective(
            String section, String lines, @Nullable Long seconds, CacheHints.@Nullable Restriction restriction) {
        Headers.Builder headers = new Headers.Builder();
        Stream.of(lines.split(" & "))
                .forEach(line -> headers.add(line.replaceAll("\\d\\d:\\d\\d:\\d\\d", "Tue, 01 Jan 2030 $0 GMT")));

        CacheHints hints = CachingHeaders.read(headers.build(), NOW);

        assertThat(hints.lifetime().map(Duration::toSeconds)).isEqualTo(Optional.ofNullable(seconds));
        assertThat(hints.restrictions()).isEqualTo(restriction == null ? Set.of() : Set.of(restriction));
    }
}
