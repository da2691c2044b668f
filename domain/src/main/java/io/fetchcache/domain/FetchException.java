package io.fetchcache.domain;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The one way a fetch fails. Immutable, so that all callers of a flight can share it.
 *
 * <p>The message names the cause and tells a model what to do next. It gets logged, so URLs in it pass through
 * {@link Urls#redact}.
 */
public final class FetchException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_QUOTE_LENGTH = 120;

    private final Reason reason;
    private final @Nullable Integer upstreamStatus;
    private final @Nullable Duration retryAfter;

    public FetchException(Reason reason, String message) {
        this(reason, message, null);
    }

    public FetchException(Reason reason, String message, @Nullable Throwable cause) {
        this(reason, message, cause, null, null);
    }

    private FetchException(
            Reason reason,
            @Nullable String message,
            @Nullable Throwable cause,
            @Nullable Integer upstreamStatus,
            @Nullable Duration retryAfter) {
        // These are expected outcomes. A stack trace would make refusals slowest just when there are most of them.
        super(message, cause, false, false);
        this.reason = reason;
        this.upstreamStatus = upstreamStatus;
        this.retryAfter = retryAfter;
    }

    public static FetchException invalidRequest(String message) {
        return new FetchException(Reason.INVALID_REQUEST, message);
    }

    /** The failure of a future as a {@code FetchException}. One that was not foreseen is kept as the cause. */
    public static FetchException from(Throwable failure) {
        Throwable cause = unwrap(failure);
        if (cause instanceof FetchException known) {
            return known;
        }
        if (cause instanceof CancellationException) {
            return new FetchException(Reason.CANCELED, "The fetch was cancelled. Ask again to restart it.");
        }
        if (cause instanceof TimeoutException) {
            return new FetchException(Reason.TIMEOUT, "The fetch ran out of time. Try again later.");
        }
        return new FetchException(
                Reason.ERROR,
                "The fetch failed unexpectedly with " + cause.getClass().getSimpleName() + ".",
                cause);
    }

    /** The real failure inside the wrappers that futures add. */
    public static Throwable unwrap(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wrapper && cause != null ? unwrap(cause) : failure;
    }

    /** A caller's text for use in a message: in quotes, on one line, and cut if it is long. */
    public static String quote(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MAX_QUOTE_LENGTH;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "…" : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }

    public FetchException withUpstreamStatus(int status) {
        return new FetchException(reason, getMessage(), getCause(), status, retryAfter);
    }

    public FetchException withRetryAfter(Duration wait) {
        return new FetchException(reason, getMessage(), getCause(), upstreamStatus, wait);
    }

    public FetchException withMessage(String message) {
        return message.equals(getMessage())
                ? this
                : new FetchException(reason, message, getCause(), upstreamStatus, retryAfter);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    public Reason reason() {
        return reason;
    }

    public ErrorCode code() {
        return reason.code();
    }

    public boolean retryable() {
        return reason.retryable();
    }

    public OptionalInt upstreamStatus() {
        return upstreamStatus == null ? OptionalInt.empty() : OptionalInt.of(upstreamStatus);
    }

    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** {@link #retryAfter()} rounded up, so that a caller who waits this long is not early. */
    public OptionalLong retryAfterSeconds() {
        return retryAfter == null
                ? OptionalLong.empty()
                : OptionalLong.of(retryAfter.plusNanos(999_999_999).toSeconds());
    }
}
