package io.fetchcache.bench.micro;

import io.fetchcache.bench.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the JMH benchmarks on one thread, and reports the bytes that each operation allocates beside its time. */
public final class MicroBenchmarks {
    private static final String CORPUS = "fetchcache.corpus";

    private MicroBenchmarks() {}

    public static void main(String[] arguments) throws CommandLineOptionException, RunnerException {
        if (arguments.length == 0) {
            System.err.println("Usage: scripts/bench jmh CORPUS [JMH's arguments, such as EmbeddedHit]");
            System.exit(2);
        }
        CommandLineOptions given = new CommandLineOptions(Arrays.copyOfRange(arguments, 1, arguments.length));
        TimeValue iteration = TimeValue.milliseconds(500);
        new Runner(new OptionsBuilder()
                        .parent(given)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(given.getForkCount().orElse(1))
                        .warmupIterations(given.getWarmupIterations().orElse(5))
                        .warmupTime(given.getWarmupTime().orElse(iteration))
                        .measurementIterations(given.getMeasurementIterations().orElse(5))
                        .measurementTime(given.getMeasurementTime().orElse(iteration))
                        .addProfiler(GCProfiler.class)
                        .jvmArgsPrepend("-D" + CORPUS + "=" + arguments[0])
                        .shouldFailOnError(true)
                        .build())
                .run();
    }

    /** The corpus that this run was given, in any of its forks. */
    public static Corpus corpus() throws IOException {
        return new Corpus(Path.of(Objects.requireNonNull(System.getProperty(CORPUS), CORPUS)));
    }
}
