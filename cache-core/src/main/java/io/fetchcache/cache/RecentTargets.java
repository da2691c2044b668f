package io.fetchcache.cache;

import io.fetchcache.cache.internal.Target;
import io.fetchcache.domain.FetchRequest;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the targets of recent requests, since parsing a URL costs more than all the rest of a hit. A request has
 * two slots that it may be in. Threads race on them freely: a target is immutable, and a lost write costs one parse.
 */
final class RecentTargets {
    private static final int SLOTS = 4096;
    /** With {@link #SLOTS}, this keeps the table to a few megabytes. */
    private static final int LONGEST_REQUEST = 512;

    private final @Nullable Target[] slots = new Target[SLOTS];
    private final Function<FetchRequest, Target> resolver;

    RecentTargets(Function<FetchRequest, Target> resolver) {
        this.resolver = resolver;
    }

    Target of(FetchRequest request) {
        // URLs often differ in one last character, which leaves their hashes close together.
        int hash = request.hashCode() * 0x9E3779B9;
        int first = (hash ^ (hash >>> 16)) & (SLOTS - 2);
        int second = first + 1;
        Target newer = slots[first];
        if (newer != null && newer.asked().equals(request)) {
            return newer;
        }
        Target older = slots[second];
        if (older != null && older.asked().equals(request)) {
            return older;
        }
        Target target = resolver.apply(request);
        if (!target.hasCredentials() && length(request) <= LONGEST_REQUEST) {
            slots[second] = newer;
            slots[first] = target;
        }
        return target;
    }

    private static int length(FetchRequest request) {
        return request.url().length() + request.options().toString().length();
    }
}
