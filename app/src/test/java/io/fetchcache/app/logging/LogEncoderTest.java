package io.fetchcache.app.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class LogEncoderTest {
    private static final String UNRULY = "東京 \"x\"\n2030-01-01 ERROR forged\u001b[2J";

    @Test
    void jsonKeepsAnyMessageOnOneLine() {
        String line = write(LogEncoder.json(), "io.fetchcache.x", UNRULY, new IOException("cause"));

        assertThat(line.lines()).hasSize(1);
        assertThat(JsonMapper.shared().readTree(line).path("msg").asString()).isEqualTo(UNRULY);
    }

    @Test
    void textLetsNoMessagePassForAnotherLine() {
        assertThat(write(LogEncoder.text(), "io.fetchcache.x", UNRULY, null))
                .endsWith(" WARN 東京 \"x\" 2030-01-01 ERROR forged [2J\n");
    }

    @Test
    void urlsThatLibrariesAndExceptionsQuoteAreRedacted() {
        String line = write(
                LogEncoder.text(),
                "org.library",
                "failed GET /v1/fetch?url=hunter2",
                new IOException("no route to redis://me:hunter2@cache:6379"));

        assertThat(line).contains("/v1/fetch?url=*", "redis://cache:6379").doesNotContain("hunter2");
    }

    private static String write(LogEncoder encoder, String logger, String message, Throwable failure) {
        LoggingEvent event =
                new LoggingEvent("", new LoggerContext().getLogger(logger), Level.WARN, message, failure, null);
        return new String(encoder.encode(event), UTF_8);
    }
}
