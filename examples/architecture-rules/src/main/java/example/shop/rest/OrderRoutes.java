package example.shop.rest;

import example.shop.cache.OrderCache;

/** The planted violation: a transport that reaches into the cache. */
public record OrderRoutes(OrderCache cache) {}
