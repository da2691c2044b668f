package io.fetchcache.cache.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CoalescerTest {
    private final Set<String> liveWork = new HashSet<>(Set.of("first", "second"));
    private final Coalescer<String, String, String> coalescer = new Coalescer<>(liveWork::contains);

    @Test
    void endingHandsOverTheMembersOnceAndReleasesTheKey() {
        var group = coalescer.open("key", "first");
        List.of("b", "a", "c").forEach(coalescer.find("key").orElseThrow()::add);

        assertThat(group.leave("a")).isFalse();
        assertThat(group.end()).containsExactly("b", "c");
        assertThat(group.end()).isEmpty();
        assertThat(group.leave("b")).isFalse();
        assertThat(coalescer.find("key")).isEmpty();
        assertThat(coalescer.size()).isZero();
    }

    @Test
    void theLastToLeaveEndsTheGroup() {
        var group = coalescer.open("key", "first");
        group.add("a");

        assertThat(group.leave("a")).isTrue();
        assertThat(coalescer.find("key")).isEmpty();
    }

    @Test
    void aStrandedGroupIsNotFoundAndCannotReleaseItsSuccessorsKey() {
        var stranded = coalescer.open("key", "first");
        liveWork.remove("first");
        assertThat(coalescer.find("key")).isEmpty();
        var successor = coalescer.open("key", "second");

        stranded.end();

        assertThat(coalescer.find("key")).containsSame(successor);
    }
}
