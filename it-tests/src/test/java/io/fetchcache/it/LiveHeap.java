package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;

/** Measures what a running server keeps on its heap. */
final class LiveHeap {
    private LiveHeap() {}

    /** The bytes that survive a full collection. */
    static long bytesOf(Replica server) {
        ProcessBuilder histogram = new ProcessBuilder(
                Product.JAVA.resolveSibling("jcmd").toString(),
                Long.toString(server.process().pid()),
                "GC.class_histogram");
        String table = Product.run(histogram, new byte[0]).stdout().strip();
        assertThat(table).contains("Total");
        return Long.parseLong(table.substring(table.lastIndexOf(' ') + 1));
    }
}
