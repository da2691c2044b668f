package io.fetchcache.bench.micro;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Window;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Cutting 60,000 characters out of 4 MB. */
@State(Scope.Thread)
public class Windows {
    private static final int CHARS = 60_000;

    private final Window first = new Window(0, CHARS);
    private Window last = first;
    private Document document = Document.markdown("");

    @Setup
    public void read() throws IOException {
        document = Document.markdown(MicroBenchmarks.corpus().text(4_000_000, 0));
        last = new Window(document.text().length() - CHARS, CHARS);
    }

    @Benchmark
    public Document first() {
        return first.cut(document);
    }

    @Benchmark
    public Document last() {
        return last.cut(document);
    }
}
