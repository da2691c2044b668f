package io.fetchcache.adapter.http;

import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jetty.http.HttpStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Errors as {@code application/problem+json} (RFC 9457). Each has {@code title}, {@code status}, {@code detail},
 * {@code code} and {@code retryable}, and none has a stack trace.
 */
public final class Problems {
    public static final String CONTENT_TYPE = "application/problem+json";

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private Problems() {}

    /** A failed fetch, under the status that fits its code, with {@code Retry-After} if the wait is known. */
    public static Reply of(FetchException failure) {
        Reply reply = Reply.of(
                status(failure.code()),
                CONTENT_TYPE,
                write(new JsonOutput(), failure).buffers());
        return failure.retryAfterSeconds().isPresent()
                ? reply.withHeader(
                        "Retry-After", Long.toString(failure.retryAfterSeconds().getAsLong()))
                : reply;
    }

    /**
     * An error that is not a fetch's. It is retryable if its status is 408, 429, 503 or 504.
     *
     * @param code a name for programs, such as {@code unauthorized}
     * @param detail what went wrong and what to do about it
     */
    public static Reply of(int status, String code, String detail) {
        boolean retryable = status == 408 || status == 429 || status == 503 || status == 504;
        Map<String, Object> fields = new TreeMap<>(Map.of("code", code, "retryable", retryable));
        return Reply.of(
                status,
                CONTENT_TYPE,
                write(new JsonOutput(), status, detail, fields).buffers());
    }

    /** An error of HTTP itself, whose code follows from its status. */
    static Reply of(int status, String detail) {
        String code = switch (status) {
            case 404 -> ErrorCode.NOT_FOUND.toString();
            case 408 -> ErrorCode.TIMEOUT.toString();
            case 503 -> "unavailable";
            case 500 -> "internal_error";
            default -> ErrorCode.INVALID_REQUEST.toString();
        };
        return of(status, code, detail);
    }

    static Reply bodyTooLarge() {
        return of(413, "The request body is over the limit of 1 MiB.");
    }

    /** What an endpoint threw. If nobody foresaw it, it is logged and the reply only points to the log. */
    static Reply thrown(Throwable failure, String requestId) {
        if (failure instanceof FetchException foreseen) {
            return of(foreseen);
        }
        LOG.error("Request {} failed unexpectedly", requestId, failure);
        return of(500, "The server failed unexpectedly. Its log has the cause, under request " + requestId + ".");
    }

    static JsonOutput write(JsonOutput json, FetchException failure) {
        return write(json, status(failure.code()), failure.getMessage(), failure.fields());
    }

    private static JsonOutput write(JsonOutput json, int status, String detail, Map<String, Object> fields) {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("title", HttpStatus.getMessage(status));
        problem.put("status", status);
        problem.put("detail", detail);
        problem.putAll(fields);
        return json.value(problem);
    }

    private static int status(ErrorCode code) {
        return switch (code) {
            case INVALID_REQUEST -> 400;
            case BLOCKED, CAPTCHA -> 403;
            case NOT_FOUND -> 404;
            case CONTENT_CHANGED -> 409;
            case THIN_CONTENT -> 422;
            case RATE_LIMITED, QUOTA_EXHAUSTED -> 429;
            case UPSTREAM_ERROR -> 502;
            case TIMEOUT -> 504;
        };
    }
}
