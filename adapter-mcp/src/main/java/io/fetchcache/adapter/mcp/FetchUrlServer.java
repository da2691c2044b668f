package io.fetchcache.adapter.mcp;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.Route;
import io.opentelemetry.api.OpenTelemetry;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An MCP server with the tool {@code fetch_url} and any others that are added. It serves protocol 2026-07-28 and the
 * earlier versions that open with {@code initialize}. It keeps no session, so any replica can answer. Thread-safe.
 */
public final class FetchUrlServer {
    private final List<McpTool> tools = new ArrayList<>();
    private final String version;
    private final OpenTelemetry openTelemetry;
    private final Timer timer;
    private @Nullable Protocol protocol;

    private FetchUrlServer(Builder builder) {
        tools.add(new FetchUrlTool(builder.dispatcher, builder.excerpts, builder.defaultMaxChars, builder.clock));
        tools.addAll(builder.tools);
        this.timer = builder.timer;
        this.version = builder.version;
        this.openTelemetry = builder.openTelemetry;
    }

    public static Builder builder(Dispatcher dispatcher) {
        return new Builder(dispatcher);
    }

    /** Streamable HTTP at {@code /mcp}. Whoever mounts the routes must check credentials and the Origin header. */
    public List<Route> routes() {
        return new HttpTransport(this::protocol, timer).routes();
    }

    /**
     * Speaks MCP's stdio transport, in UTF-8, until {@code in} ends and the calls in progress have been answered. Calls run
     * concurrently, and a client may cancel one. Nothing else may write to {@code out}; neither stream is closed.
     *
     * @throws UncheckedIOException if {@code in} cannot be read
     */
    public void serve(InputStream in, OutputStream out) {
        new StdioTransport(protocol(), new ToolSpans(openTelemetry), timer, out).serve(in);
    }

    // Built on first use, so that a server does not wait for the SDK to load before it listens.
    private synchronized Protocol protocol() {
        if (protocol == null) {
            protocol = new Protocol(new ToolRepository(tools, openTelemetry), version);
        }
        return protocol;
    }

    /** The settings of a {@link FetchUrlServer}. */
    public static final class Builder {
        private final Dispatcher dispatcher;
        private final List<McpTool> tools = new ArrayList<>();
        private int defaultMaxChars = 38_000;
        private Excerpts excerpts = new Excerpts();
        private Clock clock = Clock.systemUTC();
        private Timer timer = Timer.SYSTEM;
        private String version = "dev";
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();

        private Builder(Dispatcher dispatcher) {
            this.dispatcher = Objects.requireNonNull(dispatcher, "dispatcher");
        }

        /** The most characters for a call that gives no {@code max_chars}: 38,000 by default, and zero for all. */
        public Builder defaultMaxChars(int defaultMaxChars) {
            if (defaultMaxChars < 0) {
                throw new IllegalArgumentException("defaultMaxChars cannot be negative, but is " + defaultMaxChars);
            }
            this.defaultMaxChars = defaultMaxChars;
            return this;
        }

        /** Adds a tool beside {@code fetch_url}. Each needs a name of its own. */
        public Builder tool(McpTool tool) {
            tools.add(Objects.requireNonNull(tool, "tool"));
            return this;
        }

        /** The server version that clients are told. */
        public Builder version(String version) {
            if (version.isBlank()) {
                throw new IllegalArgumentException("version cannot be blank");
            }
            this.version = version;
            return this;
        }

        /** Where {@code omnifeed_mcp_tool_calls} and {@code omnifeed_mcp_tool_seconds} go, and the spans of calls over stdio; nowhere by default. */
        public Builder openTelemetry(OpenTelemetry openTelemetry) {
            this.openTelemetry = Objects.requireNonNull(openTelemetry, "openTelemetry");
            return this;
        }

        /** What cuts sections and passages. Give all transports the same one, so that they share its indexes. */
        public Builder excerpts(Excerpts excerpts) {
            this.excerpts = Objects.requireNonNull(excerpts, "excerpts");
            return this;
        }

        /** The clock that a cached copy's age is told by, and the timer for progress notifications. */
        Builder time(Clock clock, Timer timer) {
            this.clock = clock;
            this.timer = timer;
            return this;
        }

        public FetchUrlServer build() {
            return new FetchUrlServer(this);
        }
    }
}
