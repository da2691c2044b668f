package io.fetchcache.domain;

import java.util.Locale;

/** Why a fetch failed. It decides the {@link ErrorCode} and whether trying again can help. */
public enum Reason {
    /** The origin said to slow down, now or recently. */
    HTTP_429(ErrorCode.RATE_LIMITED, true),
    /** One of this process's bounds is reached: the job queue, or the fetches or bytes in flight. */
    OVERLOADED(ErrorCode.RATE_LIMITED, true),
    TIMEOUT(ErrorCode.TIMEOUT, true),
    CANCELED(ErrorCode.TIMEOUT, true),
    /** Our own pacing of the host left no turn before the deadline. */
    QUOTA_EXHAUSTED(ErrorCode.QUOTA_EXHAUSTED, true),
    /** The connection failed. */
    UPSTREAM_ERROR(ErrorCode.UPSTREAM_ERROR, true),
    /** The origin answered 5xx. */
    SITE_ERROR(ErrorCode.UPSTREAM_ERROR, true),
    /** The reply was cut short or was not what its API promises. */
    BAD_RESPONSE(ErrorCode.UPSTREAM_ERROR, true),
    /** The origin answered with a 4xx that no other reason covers. */
    UPSTREAM_REJECTED(ErrorCode.UPSTREAM_ERROR, false),
    /** The content is of a type that no converter reads, such as an image. */
    UNSUPPORTED_TYPE(ErrorCode.UPSTREAM_ERROR, false),
    /** Anything else that would happen again, such as a body over the limit. */
    ERROR(ErrorCode.UPSTREAM_ERROR, false),
    /** The content is private. */
    HTTP_403(ErrorCode.BLOCKED, false),
    /** The origin turns automated readers away. */
    BOT_BLOCK(ErrorCode.BLOCKED, false),
    CAPTCHA(ErrorCode.CAPTCHA, false),
    THIN_CONTENT(ErrorCode.THIN_CONTENT, false),
    NOT_FOUND(ErrorCode.NOT_FOUND, false),
    INVALID_REQUEST(ErrorCode.INVALID_REQUEST, false),
    /** The text is no longer the version that the caller was paging through. */
    CONTENT_CHANGED(ErrorCode.CONTENT_CHANGED, false);

    private final ErrorCode code;
    private final boolean retryable;

    Reason(ErrorCode code, boolean retryable) {
        this.code = code;
        this.retryable = retryable;
    }

    public ErrorCode code() {
        return code;
    }

    public boolean retryable() {
        return retryable;
    }

    /** The name in metrics and messages, such as {@code http_429}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
