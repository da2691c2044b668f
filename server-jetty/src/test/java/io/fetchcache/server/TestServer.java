package io.fetchcache.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.support.MemoryBudget;
import io.fetchcache.transport.Route;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A {@link JettyServer} on a free loopback port, and a client for it that sends any header. */
final class TestServer implements AutoCloseable {
    static final AccessRules OPEN = rules(Optional.empty(), true);

    final MemoryBudget memory;

    private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
    private final JettyServer server;

    TestServer(AccessRules access, long budget, Route... routes) throws IOException {
        memory = new MemoryBudget(budget);
        OpenTelemetry telemetry = OpenTelemetrySdk.builder()
                .setMeterProvider(
                        SdkMeterProvider.builder().registerMetricReader(metrics).build())
                .build();
        RouteHandler handler = new RouteHandler(
                Stream.of(routes)
                        .map(route -> new MountedRoute(route, "test", true))
                        .toList(),
                Interceptors.all(access, new RequestMetrics(telemetry, () -> {}), telemetry, memory));
        server = new JettyServer(JettyServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)), handler);
    }

    static AccessRules rules(Optional<String> key, boolean loopback) {
        return new AccessRules(
                key,
                loopback,
                Set.of("proxy.test"),
                Set.of("https://chat.test"),
                new AccessRules.Names("KEY", "HOSTS", "ORIGINS"));
    }

    /** Sends a request's line and headers. A header whose value is null is left out. */
    Socket open(String methodAndPath, String... namesAndValues) throws IOException {
        StringBuilder request = new StringBuilder(methodAndPath + " HTTP/1.0\r\n");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            if (namesAndValues[i + 1] != null) {
                request.append(namesAndValues[i] + ": " + namesAndValues[i + 1] + "\r\n");
            }
        }
        Socket socket = new Socket();
        socket.setReceiveBufferSize(16 * 1024);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
        socket.getOutputStream().write((request + "\r\n").getBytes(UTF_8));
        return socket;
    }

    /** The whole reply to a request. */
    String send(String methodAndPath, String... namesAndValues) throws IOException {
        try (Socket socket = open(methodAndPath, namesAndValues)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Each series of the request counter, as its route, status and count. */
    List<String> counted() {
        return metrics.collectAllMetrics().stream()
                .filter(metric -> metric.getName().equals("omnifeed_http_requests"))
                .flatMap(metric -> metric.getLongSumData().getPoints().stream())
                .map(point -> point.getAttributes().get(AttributeKey.stringKey("route")) + " "
                        + point.getAttributes().get(AttributeKey.stringKey("code")) + " x" + point.getValue())
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
