package io.fetchcache.cache.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.testing.FakeTime;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A shared store in a map, on fake time. Each command runs on the thread that sends it. */
final class FakeStore {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Value(byte[] bytes, Instant expiry) {}

    final FakeTime time = new FakeTime();
    private final Map<String, Value> values = new ConcurrentHashMap<>();

    /** Drops the keys with this prefix, as a store that is short of memory may. */
    void evict(String prefix) {
        values.keySet().removeIf(key -> key.startsWith(prefix));
    }

    private byte[] valueOf(String key) {
        Value value = values.get(key);
        return value != null && value.expiry().isAfter(time.instant()) ? value.bytes() : new byte[0];
    }

    /** One replica's connection. A command takes effect when it is sent, and its reply can be held back. */
    final class Connection implements KeyValueStore {
        final List<String> commands = new CopyOnWriteArrayList<>();
        private final List<Runnable> heldReplies = new ArrayList<>();
        private final List<Consumer<FleetStatus>> listeners = new ArrayList<>();
        private volatile FleetStatus status = FleetStatus.CONNECTED;
        private boolean holding;

        SharedBackend backend() {
            var setup = new SharedBackend.Setup(this, this, 0, MemoryBudget.shared(), time, time, OpenTelemetry.noop());
            return new SharedBackend(setup, Runnable::run) {
                @Override
                public String name() {
                    return "fake";
                }

                @Override
                public FleetStatus status() {
                    return status;
                }

                @Override
                public void watch(Consumer<FleetStatus> listener) {
                    listeners.add(listener);
                }
            };
        }

        void become(State state) {
            status = new FleetStatus(state, "", "");
            listeners.forEach(listener -> listener.accept(status));
        }

        void holdReplies() {
            holding = true;
        }

        /** Lets later commands be answered at once, while the replies that are held stay so. */
        void stopHolding() {
            holding = false;
        }

        /** Delivers the replies that are held, which is one round trip, and says whether there were any. */
        boolean deliver() {
            List<Runnable> replies = List.copyOf(heldReplies);
            heldReplies.clear();
            replies.forEach(Runnable::run);
            return !replies.isEmpty();
        }

        @Override
        public CompletableFuture<byte[]> getBytes(String key, long maxBytes) {
            return send("GET " + key, () -> valueOf(key));
        }

        @Override
        public CompletableFuture<Void> putBytes(String key, byte[] value, Duration lifetime) {
            return send("SET " + key, () -> {
                values.put(key, new Value(value, time.instant().plus(value.length == 0 ? Duration.ZERO : lifetime)));
                return null;
            });
        }

        @Override
        public CompletableFuture<Boolean> putIfAbsent(String key, String value, Duration lifetime) {
            return send("SET NX " + key, () -> {
                boolean absent = valueOf(key).length == 0;
                if (absent) {
                    values.put(
                            key, new Value(value.getBytes(UTF_8), time.instant().plus(lifetime)));
                }
                return absent;
            });
        }

        private <T> CompletableFuture<T> send(String command, Supplier<T> effect) {
            if (status.state() != State.CONNECTED) {
                return failedFuture(new BackendException.Unavailable("away", null));
            }
            commands.add(command);
            T reply = effect.get();
            if (!holding) {
                return completedFuture(reply);
            }
            CompletableFuture<T> held = new CompletableFuture<>();
            heldReplies.add(() -> held.complete(reply));
            return held;
        }
    }
}
