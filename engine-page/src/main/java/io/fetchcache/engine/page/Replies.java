package io.fetchcache.engine.page;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.core.UpstreamResponse;
import java.util.Optional;
import java.util.Set;

/** Decides between a reply's status and its body: a wall is named as one whichever status it hides behind. */
final class Replies {
    /** Not 404 or 429, which say something that a caller can act on, whatever page comes with them. */
    private static final Set<Integer> STATUSES_OF_WALLS = Set.of(400, 401, 403, 405, 406, 412, 418, 503, 999);

    private Replies() {}

    /** @throws FetchException if the reply is an error, a wall or unreadable */
    static Reading read(UpstreamResponse response, boolean raw) {
        boolean suspect = mayHideWall(response.status());
        Optional<FetchException> wall =
                response.isSuccess() || suspect ? Walls.announced(response.headers()) : Optional.empty();
        if (wall.isEmpty() && suspect) {
            wall = Body.of(response).wall();
        }
        if (wall.isPresent()) {
            throw wall.get().withUpstreamStatus(response.status());
        }
        return Body.of(response.requireSuccess()).read(raw);
    }

    static boolean mayHideWall(int status) {
        return STATUSES_OF_WALLS.contains(status);
    }
}
