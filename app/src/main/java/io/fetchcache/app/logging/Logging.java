package io.fetchcache.app.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.status.NopStatusListener;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Configures Logback in code. Logback finds this class as a service, which spares it the search for an XML file. */
public final class Logging extends ContextAwareBase implements Configurator {

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        // Without a listener, Logback prints its own remarks on standard output.
        context.getStatusManager().add(new NopStatusListener());
        apply(context, Level.WARN, LogEncoder.text());
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /**
     * Sets the level and format, and takes in {@code java.util.logging}. Commons Logging finds SLF4J by itself.
     *
     * @param level {@code debug}, {@code info}, {@code warn} or {@code error}
     * @param format {@code json} or {@code text}
     */
    public static void start(String level, String format) {
        apply(
                (LoggerContext) LoggerFactory.getILoggerFactory(),
                Level.toLevel(level, Level.INFO),
                format.equals("json") ? LogEncoder.json() : LogEncoder.text());
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
    }

    private static void apply(LoggerContext context, Level level, LogEncoder encoder) {
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(context);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();

        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.detachAndStopAllAppenders();
        root.addAppender(appender);
        // Below WARN, libraries print whole requests and Redis commands, with their passwords.
        root.setLevel(level.isGreaterOrEqual(Level.WARN) ? level : Level.WARN);
        context.getLogger(LogEncoder.OUR_LOGGERS).setLevel(level);
        // These warn about each flaw of a fetched file, which no operator can mend.
        boolean debugging = !level.isGreaterOrEqual(Level.INFO);
        for (String chatty :
                new String[] {"org.apache.pdfbox", "org.apache.fontbox", "org.apache.poi", "crawlercommons"}) {
            context.getLogger(chatty).setLevel(debugging ? Level.WARN : Level.OFF);
        }
    }
}
