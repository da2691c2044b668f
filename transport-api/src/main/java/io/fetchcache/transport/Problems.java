package io.fetchcache.transport;

import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * Errors as {@code application/problem+json} (RFC 9457). Each has {@code title}, {@code status}, {@code detail},
 * {@code code} and {@code retryable}, and none has a stack trace.
 */
public final class Problems {
    public static final String CONTENT_TYPE = "application/problem+json";

    /** The limit on a request's line and headers together. */
    public static final int MAX_HEADER_BYTES = 64 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
    private static final Set<Integer> RETRYABLE = Set.of(408, 429, 503, 504);

    private Problems() {}

    /** A failed fetch, under the status that fits its code, with {@code Retry-After} if the wait is known. */
    public static Reply of(FetchException failure) {
        Reply reply = reply(status(failure.code()), body(failure));
        return failure.retryAfterSeconds().isPresent()
                ? reply.withHeader(
                        "Retry-After", Long.toString(failure.retryAfterSeconds().getAsLong()))
                : reply;
    }

    /** An error that is not a fetch's. {@code detail} says what went wrong and what to do about it. */
    public static Reply of(int status, String detail) {
        String code = switch (status) {
            case 401 -> "unauthorized";
            case 403 -> "forbidden";
            case 404 -> "not_found";
            case 408 -> "timeout";
            case 410 -> "gone";
            case 500 -> "internal_error";
            case 503 -> "unavailable";
            default -> "invalid_request";
        };
        Map<String, Object> body = head(status, detail);
        body.put("code", code);
        body.put("retryable", RETRYABLE.contains(status));
        return reply(status, body);
    }

    /** An error of HTTP itself. A web server's own message is left out, because it may quote the request. */
    public static Reply of(int status) {
        return of(
                status,
                switch (status) {
                    case 400 ->
                        "The request is not valid HTTP. Check its path, its headers and the length of its body.";
                    case 404 -> "There is nothing at this path. /openapi.json lists the routes.";
                    case 408 -> "The request body stopped arriving.";
                    case 413 -> "The request body is over the limit of 1 MiB.";
                    case 414, 431 ->
                        "The request's URL and headers are over the limit of 64 KiB. Send a long URL by POST.";
                    case 503 -> "The server is not taking requests. Try again shortly.";
                    default -> title(status) + ".";
                });
    }

    /** What an endpoint threw. Anything but a {@link FetchException} is a bug: the reply then only points to the log. */
    public static Reply thrown(Throwable failure, String requestId) {
        if (failure instanceof FetchException foreseen) {
            return of(foreseen);
        }
        LOG.error("Request {} failed unexpectedly", requestId, failure);
        return of(500, "The server failed unexpectedly. Its log has the cause, under request " + requestId + ".");
    }

    /** The members of the problem for {@code failure}. */
    public static Map<String, Object> body(FetchException failure) {
        Map<String, Object> body = head(status(failure.code()), failure.getMessage());
        body.putAll(fields(failure));
        return body;
    }

    /** What a program needs to know of {@code failure}, under the names that every transport gives it. */
    public static Map<String, Object> fields(FetchException failure) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("code", failure.code().toString());
        fields.put("retryable", failure.retryable());
        failure.upstreamStatus().ifPresent(status -> fields.put("upstream_status", status));
        failure.retryAfterSeconds().ifPresent(seconds -> fields.put("retry_after_s", seconds));
        return fields;
    }

    private static Map<String, Object> head(int status, String detail) {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("title", title(status));
        body.put("status", status);
        body.put("detail", detail);
        return body;
    }

    private static Reply reply(int status, Map<String, Object> body) {
        return Reply.of(status, CONTENT_TYPE, JsonMapper.shared().writeValueAsString(body));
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

    private static String title(int status) {
        return switch (status) {
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 405 -> "Method Not Allowed";
            case 408 -> "Request Timeout";
            case 409 -> "Conflict";
            case 410 -> "Gone";
            case 413 -> "Content Too Large";
            case 414 -> "URI Too Long";
            case 422 -> "Unprocessable Content";
            case 429 -> "Too Many Requests";
            case 431 -> "Request Header Fields Too Large";
            case 502 -> "Bad Gateway";
            case 503 -> "Service Unavailable";
            case 504 -> "Gateway Timeout";
            default -> status < 500 ? "Bad Request" : "Server Error";
        };
    }
}
