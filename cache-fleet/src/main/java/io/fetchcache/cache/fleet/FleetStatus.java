package io.fetchcache.cache.fleet;

import java.util.Locale;

/**
 * Whether this replica can use the shared store and, if not, why. It holds no secret, so it can be shown and logged.
 *
 * @param cause what is wrong, as a sentence; empty if nothing is. A store that is in use has one if it refuses
 *     the keys of host spacing and holds
 * @param fix what an operator can do about it, such as the grant to give; empty if nothing is wrong
 */
public record FleetStatus(State state, String cause, String fix) {
    public static final FleetStatus CONNECTING = new FleetStatus(State.CONNECTING, "", "");
    public static final FleetStatus CONNECTED = new FleetStatus(State.CONNECTED, "", "");

    public enum State {
        /** The first attempt has not ended. */
        CONNECTING,
        /** The store is in use. */
        CONNECTED,
        /** The store failed in a way that may pass. Calls fail fast until it answers again. */
        AWAY,
        /** The store cannot be used as it is set up. This lasts until the process restarts. */
        REFUSED;

        /** The name in replies, such as {@code connected}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
