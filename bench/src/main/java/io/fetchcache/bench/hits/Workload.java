package io.fetchcache.bench.hits;

import java.util.List;
import java.util.function.Supplier;

/** Requests that each of some contenders is sent in turn. Its pages are made only if it is run. */
record Workload(String name, Transport transport, Supplier<List<Page>> source, List<Contender> contenders) {
    List<Page> pages() {
        return source.get();
    }
}
