package io.fetchcache.domain;

/**
 * A URL and how to fetch it.
 *
 * @param url as the caller gave it or, once {@linkplain Dispatcher#resolve resolved}, in its canonical spelling
 * @param options as the caller gave them or, once resolved, those in effect
 * @param engine the engine that claimed the URL, or {@link #DEFAULT_ENGINE} if none has
 */
public record FetchRequest(String url, EngineOptions options, String engine) {
    public static final String DEFAULT_ENGINE = "default";

    public static FetchRequest of(String url) {
        return of(url, EngineOptions.NONE);
    }

    public static FetchRequest of(String url, EngineOptions options) {
        return new FetchRequest(url, options, DEFAULT_ENGINE);
    }

    /** Leaves out credentials and query values, so that a request is safe to log. */
    @Override
    public String toString() {
        return Urls.redact(url) + " " + options;
    }
}
