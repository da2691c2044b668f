package io.fetchcache.engine.core;

import java.time.Duration;
import okhttp3.HttpUrl;

/**
 * How hard one host may be worked.
 *
 * @param concurrency the most requests that this process has open to it
 * @param spacing the least time between the starts of two requests, across the fleet if there is one
 */
public record HostBudget(int concurrency, Duration spacing) {
    public static final HostBudget DEFAULT = new HostBudget(4, Duration.ofMillis(250));

    public HostBudget {
        if (concurrency < 1 || spacing.isNegative()) {
            throw new IllegalArgumentException("a host's concurrency must be 1 or more, and its spacing 0 or more");
        }
    }

    /** The unit that budgets apply to: the host, with its port if that is not the scheme's default. */
    public static String hostOf(HttpUrl url) {
        String name = url.host();
        String host = name.contains(":")
                ? "[" + name + "]"
                : name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        return url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ":" + url.port();
    }
}
