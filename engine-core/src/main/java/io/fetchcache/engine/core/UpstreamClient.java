package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.HostGate;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.core.address.NetworkPolicy;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.support.Checks;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.context.Context;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import okhttp3.Dns;
import okhttp3.HttpUrl;

/**
 * The HTTP client that engines share, so that the address guard, host budgets and memory bounds cover them all.
 * Thread-safe. Building one starts no thread and loads no TLS.
 *
 * <pre>{@code
 * UpstreamSession session = client.session("page", Duration.ofSeconds(30));
 * CompletableFuture<Outcome> outcome = session.send(
 *         UpstreamRequest.get(url).validators(validators),
 *         response -> response.isNotModified()
 *                 ? new Outcome.NotModified()
 *                 : new Outcome.Fetched(convert(response.requireSuccess()).withHints(response.hints())));
 * }</pre>
 */
public final class UpstreamClient implements AutoCloseable {
    /** This library's version, for a User-Agent. */
    public static final String VERSION =
            Objects.requireNonNullElse(UpstreamClient.class.getPackage().getImplementationVersion(), "dev");

    private final NetworkPolicy network;
    final InstantSource clock;
    final Timer timer;
    final HostBudget hostBudget;
    final HostBudgets budgets;
    final Conversions conversions;
    final Transport transport;
    final UpstreamTelemetry telemetry;
    final Optional<Robots> robots;
    final BodyStore bodies;

    private UpstreamClient(Builder settings) {
        network = new NetworkPolicy(settings.guard, settings.proxies, settings.dns, settings.userAgent);
        clock = settings.clock;
        timer = settings.timer;
        hostBudget = settings.hostBudget;
        budgets = new HostBudgets(settings.maxFetches, settings.maxConnections, settings.hostGate, clock, timer);
        bodies = new BodyStore(settings.memory, settings.temporaryDirectory);
        conversions = new Conversions(settings.memory, timer);
        telemetry = new UpstreamTelemetry(settings.openTelemetry, clock);
        transport = new Transport(settings, new BodyDecoder(bodies, settings.maxBodyBytes), budgets, telemetry);
        robots = settings.respectRobots ? Optional.of(new Robots(settings.userAgent, clock)) : Optional.empty();
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * {@code value} without blanks around it.
     *
     * @throws IllegalArgumentException if it cannot be sent as a User-Agent
     */
    public static String checkedUserAgent(String value) {
        if (value.isBlank() || !value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new IllegalArgumentException("the User-Agent must be printable ASCII");
        }
        return value.strip();
    }

    /**
     * Begins one fetch. Its spans are children of the span that is current now.
     *
     * @param engine the engine's name, as a label in metrics
     * @param timeout for all of the session's waiting, redirects, downloads and conversions together
     */
    public UpstreamSession session(String engine, Duration timeout) {
        return new UpstreamSession(this, engine, timeout, Context.current(), new SessionCookies());
    }

    /**
     * Asks the guard about a URL without connecting to it: see {@link AddressGuard#checkResolved}. The future fails
     * with a {@link FetchException} if it is refused. {@link UpstreamRequest#onBehalfOf} includes this check.
     */
    public CompletableFuture<Void> checkAddress(HttpUrl url) {
        return transport.checkAddress(url);
    }

    public NetworkPolicy network() {
        return network;
    }

    /** The hosts that this process knows to be held, longest hold first. */
    public List<HeldHost> heldHosts() {
        return budgets.heldHosts();
    }

    /** The requests that are waiting for a turn or using one. */
    public int fetchesInFlight() {
        return budgets.fetchesInFlight();
    }

    /** The bytes of bodies that are downloading or not yet converted. */
    public long bytesInFlight() {
        return bodies.bytes();
    }

    /** Fails the requests in flight, closes the connections and lets the threads end. */
    @Override
    public void close() {
        budgets.close();
        transport.close();
        conversions.close();
    }

    /** The settings of a client. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        AddressGuard guard = AddressGuard.PUBLIC_ONLY;
        Proxies proxies = Proxies.NONE;
        Dns dns = host -> List.of(InetAddress.getAllByName(host));
        String userAgent = "fetchcache/" + VERSION;
        InstantSource clock = steadyClock();
        private Timer timer = Timer.SYSTEM;
        private HostBudget hostBudget = HostBudget.DEFAULT;
        private HostGate hostGate = HostGate.OPEN;
        private boolean respectRobots;
        private int maxFetches = 4096;
        private int maxConnections = 256;
        private long maxBodyBytes = 32 << 20;
        private MemoryBudget memory = MemoryBudget.shared();
        private Path temporaryDirectory = Path.of(System.getProperty("java.io.tmpdir"));
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();

        private Builder() {}

        /** Which addresses callers' URLs may reach. By default, public ones only. */
        public Builder guard(AddressGuard policy) {
            guard = policy;
            return this;
        }

        /** By default everything goes direct. */
        public Builder proxies(Proxies rules) {
            proxies = rules;
            return this;
        }

        /** Resolves host names in place of the system. The guard checks its answers too. */
        public Builder dns(Dns resolver) {
            dns = resolver;
            return this;
        }

        /** By default {@code fetchcache/VERSION}. Its first word is our name in robots.txt. */
        public Builder userAgent(String value) {
            userAgent = checkedUserAgent(value);
            return this;
        }

        /** The budget of each host, unless a request brings its own. By default {@link HostBudget#DEFAULT}. */
        public Builder hostBudget(HostBudget budget) {
            hostBudget = budget;
            return this;
        }

        /** Shares spacing and holds with a fleet. */
        public Builder hostGate(HostGate gate) {
            hostGate = gate;
            return this;
        }

        /** Whether to obey robots.txt. Off by default. */
        public Builder respectRobots(boolean respect) {
            respectRobots = respect;
            return this;
        }

        /** The most requests waiting or open, 4,096 by default. One host gets half at most. */
        public Builder maxFetches(int max) {
            maxFetches = Checks.atLeast(1, "maxFetches", max);
            return this;
        }

        /** The most requests open, each with a thread, 256 by default. One host gets half at most. */
        public Builder maxConnections(int max) {
            maxConnections = Checks.atLeast(1, "maxConnections", max);
            return this;
        }

        /** The largest body, once decompressed. 32 MiB by default. */
        public Builder maxBodyBytes(long max) {
            maxBodyBytes = Checks.atLeast(1, "maxBodyBytes", max);
            return this;
        }

        /** The memory for bodies and conversions. By default {@link MemoryBudget#shared}. */
        public Builder memory(MemoryBudget budget) {
            memory = budget;
            return this;
        }

        /** Where bodies wait when memory is short. By default {@code java.io.tmpdir}. */
        public Builder temporaryDirectory(Path directory) {
            temporaryDirectory = directory;
            return this;
        }

        /** The time for deadlines, spacing and holds. Give a {@link #timer} that agrees with it. */
        public Builder clock(InstantSource source) {
            clock = source;
            return this;
        }

        public Builder timer(Timer source) {
            timer = source;
            return this;
        }

        public Builder openTelemetry(OpenTelemetry telemetry) {
            openTelemetry = telemetry;
            return this;
        }

        public UpstreamClient build() {
            return new UpstreamClient(this);
        }

        /** Setting the system clock back must not lengthen a hold or a deadline. */
        private static InstantSource steadyClock() {
            Instant start = Instant.now();
            long startNanos = System.nanoTime();
            return () -> start.plusNanos(System.nanoTime() - startNanos);
        }
    }
}
