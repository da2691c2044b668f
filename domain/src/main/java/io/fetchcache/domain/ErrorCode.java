package io.fetchcache.domain;

import java.util.Locale;

/** The kinds of failure that callers tell apart. */
public enum ErrorCode {
    RATE_LIMITED,
    TIMEOUT,
    QUOTA_EXHAUSTED,
    UPSTREAM_ERROR,
    BLOCKED,
    CAPTCHA,
    THIN_CONTENT,
    NOT_FOUND,
    INVALID_REQUEST,
    CONTENT_CHANGED;

    /** The name in replies, such as {@code rate_limited}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
