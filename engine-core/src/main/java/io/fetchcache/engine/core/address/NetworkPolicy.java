package io.fetchcache.engine.core.address;

import okhttp3.Dns;

/** How a client reaches callers' URLs, for code that has to open its own connections under the same rules. */
public record NetworkPolicy(AddressGuard guard, Proxies proxies, Dns dns, String userAgent) {}
