package io.fetchcache.app.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.transport.FailureLog;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FailureLogTest {
    @Test
    void aFloodIsCutAtSixtyLinesAndThenSummedUp() {
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        Logger logger = new LoggerContext().getLogger("test");
        logger.addAppender(lines);
        FakeTime time = new FakeTime();
        FailureLog log = new FailureLog(logger, time);
        FetchException failure = new FetchException(Reason.NOT_FOUND, "No such page.");

        for (int i = 0; i < 100; i++) {
            log.warn("Lost {}", "https://a.test/?key=secret", failure, "id");
        }
        time.advance(Duration.ofMinutes(1));
        log.warn("Lost {}", "https://a.test/left", new FetchException(Reason.CANCELED, "Left."), "id");
        log.warn("Lost {}", "https://a.test/later", failure, "id");

        assertThat(lines.list)
                .hasSize(62)
                .extracting(ILoggingEvent::getFormattedMessage)
                .endsWith(
                        "Lost https://a.test/?key=*: No such page.",
                        "40 more fetches failed in the last minute, and were not logged.",
                        "Lost https://a.test/later: No such page.");
    }
}
