package io.fetchcache.cache.internal;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Groups those who want the same thing around one piece of work. It runs nothing and knows nothing of storage.
 *
 * <p>Its owner calls it under one lock, and so can file a result in the same critical section that {@linkplain
 * Group#end ends} a group. The owner starts work and tells members after letting go of that lock.
 *
 * @param <K> what makes two wants the same
 * @param <W> the work
 * @param <M> one who waits for it
 */
public final class Coalescer<K, W, M> {
    private final Map<K, Group> joinable = new HashMap<>();
    private final Set<Group> open = new LinkedHashSet<>();
    private final Predicate<W> isLive;

    /** @param isLive whether the work can still give its result to one more member */
    public Coalescer(Predicate<W> isLive) {
        this.isLive = isLive;
    }

    /** The group to join for {@code key}. The index is not trusted: an entry whose work is over is dropped. */
    public Optional<Group> find(K key) {
        Group group = joinable.get(key);
        if (group != null && !isLive.test(group.work)) {
            joinable.remove(key);
            return Optional.empty();
        }
        return Optional.ofNullable(group);
    }

    /** Opens a group that is found under {@code key} from now on, in place of any other. Without a key, it never is. */
    public Group open(@Nullable K key, W work) {
        Group group = new Group(key, work);
        open.add(group);
        if (key != null) {
            joinable.put(key, group);
        }
        return group;
    }

    public int size() {
        return open.size();
    }

    /** Those that have not ended, oldest first. */
    public List<Group> groups() {
        return List.copyOf(open);
    }

    public final class Group {
        private final @Nullable K key;
        private final W work;
        private final Set<M> members = new LinkedHashSet<>();

        private Group(@Nullable K key, W work) {
            this.key = key;
            this.work = work;
        }

        public W work() {
            return work;
        }

        public void add(M member) {
            members.add(member);
        }

        /** Whether {@code member} was the last. If so the group has ended, and the owner cancels its work. */
        public boolean leave(M member) {
            boolean last = members.remove(member) && members.isEmpty();
            if (last) {
                end();
            }
            return last;
        }

        /** Releases the key and hands over the members, in the order they came. A second call finds none. */
        public List<M> end() {
            open.remove(this);
            // By key and group, so that a group that was replaced cannot release its successor's key.
            joinable.remove(key, this);
            List<M> waiting = List.copyOf(members);
            members.clear();
            return waiting;
        }
    }
}
