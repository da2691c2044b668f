package io.fetchcache.bench.hits;

import static io.fetchcache.bench.hits.Contender.BASELINE;
import static io.fetchcache.bench.hits.Contender.MEMORY;
import static io.fetchcache.bench.hits.Contender.NGINX;
import static io.fetchcache.bench.hits.Contender.REDIS;
import static io.fetchcache.bench.hits.Contender.VARNISH;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Prints the trials as a Markdown table, with the product's median rates as ratios of the others'. */
record Report(List<Trial> trials) {
    void print() {
        System.out.println("| Trial | Hits a second (quartiles) | Server CPU, µs a hit | Ratio to |");
        System.out.println("| --- | --- | --- | --- |");
        for (Trial trial : trials) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.1f | %s |%n",
                    trial,
                    trial.rates,
                    trial.cpuMicros.median(),
                    String.join(", ", ratios(trial)));
        }
    }

    private List<String> ratios(Trial trial) {
        List<String> ratios = new ArrayList<>();
        if (trial.contender != MEMORY && trial.contender != REDIS) {
            return ratios;
        }
        String workload = trial.workload.name();
        String overRest = "REST " + workload.replaceFirst("^\\D+", "");
        addRatio(ratios, trial, "web cache", workload, Set.of(NGINX, VARNISH));
        addRatio(ratios, trial, "baseline", overRest, Set.of(BASELINE));
        if (trial.contender == REDIS) {
            addRatio(ratios, trial, "memory", workload, Set.of(MEMORY));
        } else if (trial.workload.transport() != Transport.REST) {
            addRatio(ratios, trial, "REST", overRest, Set.of(MEMORY));
        } else if (workload.equals(HitBenchmark.LAST_WINDOW)) {
            addRatio(ratios, trial, "first", HitBenchmark.FIRST_WINDOW, Set.of(MEMORY));
        }
        return ratios;
    }

    /** Compares with the fastest of {@code rivals} under {@code workload}, if any of them ran. */
    private void addRatio(List<String> ratios, Trial trial, String label, String workload, Set<Contender> rivals) {
        trials.stream()
                .filter(other -> other.workload.name().equals(workload) && rivals.contains(other.contender))
                .mapToDouble(other -> other.rates.median())
                .max()
                .ifPresent(
                        rate -> ratios.add(String.format(Locale.ROOT, "%s %.2f", label, trial.rates.median() / rate)));
    }
}
