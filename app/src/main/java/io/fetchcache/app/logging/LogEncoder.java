package io.fetchcache.app.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.encoder.EncoderBase;
import io.fetchcache.domain.Urls;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** Writes a log event as UTF-8, in such a way that nothing in a message can pass for another event. */
final class LogEncoder extends EncoderBase<ILoggingEvent> {
    static final String OUR_LOGGERS = "io.fetchcache";

    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");

    private final Function<Map<String, String>, String> format;

    private LogEncoder(Function<Map<String, String>, String> format) {
        this.format = format;
    }

    static LogEncoder json() {
        return new LogEncoder(fields -> JsonMapper.shared().writeValueAsString(fields));
    }

    static LogEncoder text() {
        return new LogEncoder(fields -> {
            StringBuilder line = new StringBuilder();
            fields.forEach((name, value) -> {
                switch (name) {
                    case "time" -> line.append(value);
                    case "level", "msg" -> line.append(' ').append(oneLine(value));
                    case "logger" -> {}
                    case "stack" ->
                        value.lines().forEach(row -> line.append("\n  ").append(oneLine(row)));
                    default -> line.append(' ').append(name).append('=').append(oneLine(value));
                }
            });
            return line.toString();
        });
    }

    @Override
    public byte[] encode(ILoggingEvent event) {
        String message = String.valueOf(event.getFormattedMessage());
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("time", Instant.ofEpochMilli(event.getTimeStamp()).toString());
        fields.put("level", event.getLevel().toString());
        fields.put("msg", event.getLoggerName().startsWith(OUR_LOGGERS) ? message : withUrlsRedacted(message));
        fields.put("logger", event.getLoggerName());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(pair -> fields.putIfAbsent(pair.key, String.valueOf(pair.value)));
        }
        if (event.getThrowableProxy() != null) {
            fields.put("stack", withUrlsRedacted(ThrowableProxyUtil.asString(event.getThrowableProxy())));
        }
        return (format.apply(fields) + "\n").getBytes(UTF_8);
    }

    @Override
    public byte[] headerBytes() {
        return new byte[0];
    }

    @Override
    public byte[] footerBytes() {
        return new byte[0];
    }

    /** Our own messages redact their URLs. Those of libraries and exceptions quote them whole. */
    private static String withUrlsRedacted(String text) {
        return WORD.matcher(text).replaceAll(match -> {
            String word = match.group();
            boolean revealing =
                    (word.contains("?") && word.contains("=")) || (word.contains(":/") && word.contains("@"));
            return Matcher.quoteReplacement(revealing ? Urls.redact(word) : word);
        });
    }

    private static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}
