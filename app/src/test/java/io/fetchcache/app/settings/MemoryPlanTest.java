package io.fetchcache.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.app.sites.Sites;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryPlanTest {
    private static final long MIB = 1 << 20;

    @ParameterizedTest
    @ValueSource(longs = {128, 256, 460, 2048, 65_536})
    void byDefaultAllPartsFitTheHeapWithRoomForTheProgram(long heapMib) {
        MemoryPlan plan = MemoryPlan.of(Sites.readSettings(Map.of()), heapMib * MIB);

        assertThat(plan.cacheBytes() + plan.jobResultBytes() + plan.indexBytes() + plan.workBytes())
                .isLessThanOrEqualTo((heapMib - 40) * MIB);
        assertThat(plan.cacheBytes()).isEqualTo(Math.min(128, heapMib / 4) * MIB);
    }

    @Test
    void aCacheSizeThatIsGivenIsKeptAndTakenFromTheMemoryForWork() {
        MemoryPlan usual = MemoryPlan.of(Sites.readSettings(Map.of()), 1024 * MIB);
        MemoryPlan large = MemoryPlan.of(Sites.readSettings(Map.of("OMNIFEED_CACHE_MAX_BYTES", "528MiB")), 1024 * MIB);

        assertThat(large.cacheBytes()).isEqualTo(528 * MIB);
        assertThat(usual.workBytes() - large.workBytes()).isEqualTo(400 * MIB);
    }
}
