package io.fetchcache.bench.replay;

import io.fetchcache.bench.replay.Replay.Call;
import io.fetchcache.bench.replay.Sites.Sent;
import io.fetchcache.bench.replay.Trace.Page;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The figures of a replay. */
record Score(Replay replay) {
    private static final Duration KEPT = Trace.LIFETIME.plus(Trace.STALE_IF_ERROR);

    /** For the time between an origin's reply and its storing, and for a replica's trust in its near copy. */
    private static final Duration SLACK = Duration.ofSeconds(2);

    int requests() {
        return replay.sent().size();
    }

    long requests(int status) {
        return replay.sent().stream().filter(sent -> sent.status() == status).count();
    }

    long bytes() {
        return replay.sent().stream().mapToLong(Sent::bytes).sum();
    }

    long failedCalls() {
        return replay.calls().stream().filter(call -> !call.result().ok()).count();
    }

    /** Failures for a page that may be stale, and that its origin sent or confirmed recently enough for that. */
    long failedCallsForHeldPages() {
        return replay.calls().stream()
                .filter(call -> !call.result().ok() && call.page().policy().mayBeStale)
                .filter(call -> replay.sent().stream()
                        .anyMatch(sent -> sent.page().equals(call.page())
                                && sent.status() != Sites.UNAVAILABLE
                                && sent.at().compareTo(call.asked()) < 0
                                && sent.at()
                                                .plus(call.page().policy().lifetime)
                                                .plus(Trace.STALE_IF_ERROR)
                                                .compareTo(call.answered())
                                        > 0))
                .count();
    }

    /** Documents that are no edition of their page, or one that is older than their {@code cache} field allows. */
    long wrongAnswers() {
        return replay.calls().stream()
                .filter(call -> call.result().ok() && !isRight(call))
                .count();
    }

    private static boolean isRight(Call call) {
        boolean mayBeOld = call.pinned()
                || (call.page().policy().mayBeStale
                        && call.result().field("cache").equals("stale"));
        Duration oldest = call.asked()
                .minus(mayBeOld ? KEPT : call.page().policy().lifetime)
                .minus(SLACK);
        return IntStream.rangeClosed(call.page().editionAt(oldest), call.page().editionAt(call.answered()))
                .anyMatch(edition -> Sites.article(call.page(), edition).isIn(call.result(), call.start()));
    }

    /** The requests of a perfect cache on the same calls. Errors have no lifetime, so each call in an outage asks. */
    int floor() {
        return floor(Sites::isDown);
    }

    int floorWithoutOutage() {
        return floor((page, at) -> false);
    }

    private int floor(BiPredicate<Page, Duration> isDown) {
        Map<Page, Duration> coveredUntil = new HashMap<>();
        int requests = 0;
        for (Call call : replay.calls().stream()
                .sorted(Comparator.comparing(Call::asked))
                .toList()) {
            if (!call.pinned() && call.asked().compareTo(coveredUntil.getOrDefault(call.page(), Duration.ZERO)) >= 0) {
                Duration landed = call.asked().plus(Trace.ORIGIN_LATENCY);
                coveredUntil.put(
                        call.page(),
                        isDown.test(call.page(), landed)
                                ? landed
                                : landed.plus(call.page().policy().lifetime));
                requests++;
            }
        }
        return requests;
    }
}
