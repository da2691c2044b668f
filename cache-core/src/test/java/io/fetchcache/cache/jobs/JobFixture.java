package io.fetchcache.cache.jobs;

import io.fetchcache.cache.CacheFixture;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs.Submission;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** Jobs on a cache with storing off, whose workers and callbacks run only when a test lets them. */
abstract class JobFixture extends CacheFixture {
    final Queue<Runnable> tasks = new ArrayDeque<>();
    final List<Job> heard = new ArrayList<>();
    BackgroundJobs jobs;

    JobFixture() {
        cache = withoutBackend().build();
        jobs = jobsOn(cache).build();
    }

    final BackgroundJobs.Builder jobsOn(Dispatcher dispatcher) {
        return BackgroundJobs.builder(dispatcher).timer(time).executor(tasks::add);
    }

    void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    Submission submit(String url, EngineOptions options) {
        Submission submission = jobs.submit(url, options);
        runTasks();
        return submission;
    }

    Submission submit(String url) {
        return submit(url, EngineOptions.NONE);
    }

    Submission submit(Consumer<Job> callback) {
        Submission submission = jobs.submit(URL, EngineOptions.NONE, callback);
        runTasks();
        return submission;
    }

    void answer(String text) {
        origin.last().answer(text);
        runTasks();
    }

    boolean withdraw(Submission submission) {
        return jobs.withdraw(submission.id(), submission.ticket());
    }

    Job poll(Submission submission) {
        return jobs.poll(submission.id()).orElseThrow();
    }

    static String textOf(Job job) {
        return job.document().orElseThrow().text().toString();
    }
}
