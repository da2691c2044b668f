package io.fetchcache.bench.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named checks, or all of them, and exits with 1 if one fails. */
public final class LoadBenchmark {
    private LoadBenchmark() {}

    private interface Check {
        void run(Findings findings) throws Exception;
    }

    public static void main(String[] arguments) {
        Map<String, Check> checks = new LinkedHashMap<>();
        checks.put("waiting-distinct", WaitingCallers::onDistinctUrls);
        checks.put("waiting-shared", WaitingCallers::onSharedUrls);
        checks.put("large", LargeMisses::inMemory);
        checks.put("large-redis", LargeMisses::withRedis);
        checks.put("readers", SlowReaders::run);
        checks.put("sigterm", Shutdown::run);
        checks.put("soak", Soak::run);
        List<String> names = arguments.length == 0 ? List.copyOf(checks.keySet()) : List.of(arguments);
        if (!checks.keySet().containsAll(names)) {
            System.err.println("Usage: scripts/bench load [" + String.join("] [", checks.keySet()) + "]");
            System.exit(2);
        }
        Findings findings = new Findings();
        checks.forEach((name, check) -> {
            if (names.contains(name)) {
                System.out.println(name);
                try {
                    check.run(findings);
                } catch (Exception | AssertionError e) {
                    findings.require(false, "the check ends, but: %s", e);
                }
            }
        });
        System.exit(findings.allHeld() ? 0 : 1);
    }
}
