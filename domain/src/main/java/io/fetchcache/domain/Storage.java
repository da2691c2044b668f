package io.fetchcache.domain;

import org.jspecify.annotations.Nullable;

/**
 * The memory behind a view of a {@link Text}, all of which stays alive for as long as the view does. Two are equal only
 * if they are the very same memory, so that whoever holds many views can count it once.
 */
public final class Storage {
    private final byte[] memory;

    Storage(byte[] memory) {
        this.memory = memory;
    }

    public int bytes() {
        return memory.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Storage that && memory == that.memory;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(memory);
    }
}
