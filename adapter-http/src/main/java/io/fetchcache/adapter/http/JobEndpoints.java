package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.FetchArguments;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** {@code /v1/jobs}: submit, collect and withdraw. */
final class JobEndpoints {
    private static final int MAX_WAIT_SECONDS = 300;
    private static final Pattern SECONDS = Pattern.compile("\\d+(\\.\\d*)?|\\.\\d+");

    private final Jobs jobs;
    private final Arguments reader;
    private final Excerpts excerpts;

    JobEndpoints(Jobs jobs, Capabilities capabilities, Excerpts excerpts) {
        this.excerpts = excerpts;
        this.jobs = Objects.requireNonNull(jobs, "jobs");
        this.reader = new Arguments(capabilities);
    }

    List<Route> routes() {
        return List.of(
                new Route("POST", "/v1/jobs", this::submit),
                new Route("GET", "/v1/jobs/{id}", this::collect),
                new Route("DELETE", "/v1/jobs/{id}/tickets/{ticket}", this::withdraw));
    }

    private CompletableFuture<Reply> submit(Call call) {
        FetchArguments arguments = reader.inBody(call);
        Jobs.Submission submission =
                jobs.submit(arguments.request().url(), arguments.request().options());
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("id", submission.id());
        body.put("ticket", submission.ticket());
        body.put("state", submission.state().toString());
        body.put("joined", submission.joined());
        // A job is shared by submitters who may want different parts, so each one's goes into its own Location.
        Reply accepted = Reply.json(202, new JsonOutput().value(body))
                .withHeader("Location", "/v1/jobs/" + submission.id() + arguments.selectionQuery());
        // This returns once the other replicas can answer for the job, and the caller's next request may go to any.
        return Futures.map(jobs.await(submission.id(), Duration.ZERO), known -> accepted);
    }

    private CompletableFuture<Reply> collect(Call call) {
        String id = call.pathParameter("id");
        Duration wait = readWait(call.query().getOrDefault("wait", "").strip());
        TextSelection selection = FetchArguments.readSelection(call.query());
        return Futures.then(
                jobs.await(id, wait),
                job -> job.map(known -> describe(known, selection)).orElseGet(() -> completedFuture(unknownJob())));
    }

    private static Duration readWait(String seconds) {
        if (seconds.isEmpty()) {
            return Duration.ZERO;
        }
        if (!SECONDS.matcher(seconds).matches()) {
            throw FetchException.invalidRequest("Parameter 'wait' must be a number of seconds, 0 or more, but got "
                    + FetchException.quote(seconds) + ".");
        }
        return Duration.ofMillis(Math.round(1000 * Math.min(MAX_WAIT_SECONDS, Double.parseDouble(seconds))));
    }

    private CompletableFuture<Reply> describe(Job job, TextSelection selection) {
        return job.document()
                .map(whole -> Futures.map(excerpts.cut(whole, selection), part -> reply(job, Optional.of(part))))
                .orElseGet(() -> completedFuture(reply(job, Optional.empty())));
    }

    private static Reply reply(Job job, Optional<Document> part) {
        if (job.isGone()) {
            return Problems.of(410, "This job's result is no longer kept. Submit the URL again.");
        }
        JsonOutput json = new JsonOutput().raw("{\"id\":").string(job.id());
        json.raw(",\"state\":").string(job.state().toString());
        part.ifPresent(document -> json.raw(",\"document\":").document("", document));
        job.error().ifPresent(error -> json.raw(",\"error\":").value(Problems.body(error)));
        return Reply.json(200, json.raw("}")).withHeader("Cache-Control", "no-store");
    }

    private CompletableFuture<Reply> withdraw(Call call) {
        String id = call.pathParameter("id");
        return Futures.then(
                jobs.withdrawAnywhere(id, call.pathParameter("ticket")),
                withdrawn -> withdrawn
                        ? completedFuture(Reply.empty(204))
                        : Futures.map(
                                jobs.await(id, Duration.ZERO), job -> job.isEmpty() ? unknownJob() : unknownTicket()));
    }

    private static Reply unknownTicket() {
        return Problems.of(404, "This job has no such ticket. Use the one that your submit returned.");
    }

    private static Reply unknownJob() {
        return Problems.of(
                404,
                "There is no such job. Jobs are kept only for a while, and only the replica that took one knows it unless"
                        + " the replicas share a store that they can reach. Submit the URL again.");
    }
}
