package io.fetchcache.engine.threads.reddit;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Reads the collapsed parts of one thread, a request at a time, until its budget is spent or a request fails. */
final class Expansion {
    private static final int IDS_PER_CALL = 100;

    /** The two ways to ask Reddit for more of this thread. */
    interface Source {
        CompletableFuture<Things> children(List<String> ids);

        CompletableFuture<Things> branch(String commentId);
    }

    private final Source source;
    private final Caps caps;
    private final int budget;
    private final CommentTree tree = new CommentTree();
    private final Set<String> continued = new HashSet<>();
    private List<Gap> gaps = new ArrayList<>();
    private int rounds;

    Expansion(Things first, Source source, Caps caps, int budget) {
        this.source = source;
        this.caps = caps;
        this.budget = budget;
        absorb(first);
    }

    /** Completes with the failure that ended the expansion early, if one did. */
    CompletableFuture<Optional<FetchException>> run() {
        return ApiRequests.repeat(this::round);
    }

    Selection selection() {
        return tree.select(caps, gaps);
    }

    int rounds() {
        return rounds;
    }

    private CompletableFuture<Boolean> round() {
        List<Gap> wanted = rounds < budget && !gaps.isEmpty() ? gapsWithRoom() : List.of();
        if (wanted.isEmpty()) {
            return completedFuture(false);
        }
        rounds++;
        // Ids go first: one call fills many gaps, and a continuation only one.
        List<String> ids = wanted.stream()
                .flatMap(gap -> gap.ids().stream())
                .distinct()
                .limit(IDS_PER_CALL)
                .toList();
        return ids.isEmpty() ? follow(wanted.get(0)) : ask(ids);
    }

    /** The gaps whose replies the caps would let through, shallowest first. */
    private List<Gap> gapsWithRoom() {
        Selection shown = selection();
        int[] upToDepth = new int[shown.rows().size() + 1];
        shown.rows().forEach(row -> upToDepth[row.depth()]++);
        for (int depth = 1; depth < upToDepth.length; depth++) {
            upToDepth[depth] += upToDepth[depth - 1];
        }
        return shown.gaps().stream()
                .filter(placed -> upToDepth[placed.depth()] < caps.total())
                .filter(placed ->
                        placed.depth() == 0 ? upToDepth[0] < caps.topLevel() : placed.depth() < caps.perSubtree())
                .map(Selection.PlacedGap::gap)
                .toList();
    }

    private CompletableFuture<Boolean> ask(List<String> ids) {
        return Futures.map(source.children(ids), things -> {
            // Reddit leaves some ids out for good, so one that was asked for is settled either way.
            dropFromGaps(Set.copyOf(ids));
            absorb(things);
            return true;
        });
    }

    private CompletableFuture<Boolean> follow(Gap continuation) {
        String parent = continuation.parentId();
        return Futures.map(source.branch(parent), things -> {
            continued.add(parent);
            gaps.removeIf(this::isDeadEnd);
            // For a comment that has vanished, Reddit may send the whole thread instead.
            if (things.has(parent)) {
                absorb(things);
            }
            return true;
        });
    }

    private void absorb(Things things) {
        things.comments().forEach(tree::add);
        things.gaps().stream().filter(gap -> !isDeadEnd(gap)).forEach(gaps::add);
        dropFromGaps(Set.of());
    }

    private boolean isDeadEnd(Gap gap) {
        return gap.isContinuation() && (continued.contains(gap.parentId()) || !tree.contains(gap.parentId()));
    }

    /** Leaves in each gap only the ids that are still to be asked for, and the matching share of its count. */
    private void dropFromGaps(Set<String> settled) {
        Set<String> taken = new HashSet<>(settled);
        List<Gap> left = new ArrayList<>();
        for (Gap gap : gaps) {
            List<String> ids = gap.ids().stream()
                    .filter(id -> !tree.contains(id) && taken.add(id))
                    .toList();
            if (gap.isContinuation()) {
                left.add(gap);
            } else if (!ids.isEmpty()) {
                left.add(new Gap(
                        gap.parentId(),
                        (int) ((long) gap.count() * ids.size() / gap.ids().size()),
                        ids));
            }
        }
        gaps = left;
    }
}
