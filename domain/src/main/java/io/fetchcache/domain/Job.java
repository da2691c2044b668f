package io.fetchcache.domain;

import java.util.Locale;
import java.util.Optional;

/**
 * A background job at one moment.
 *
 * @param source the canonical URL
 * @param document the result of a job that is done, unless it {@linkplain #isGone() is gone}
 * @param error why a job failed
 */
public record Job(String id, String source, State state, Optional<Document> document, Optional<FetchException> error) {

    /** Whether the job was done but its document has since been released. */
    public boolean isGone() {
        return state == State.DONE && document.isEmpty();
    }

    /** Where a job is in its life. */
    public enum State {
        QUEUED,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED;

        public boolean hasEnded() {
            return this != QUEUED && this != RUNNING;
        }

        /** The name in replies, such as {@code queued}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
