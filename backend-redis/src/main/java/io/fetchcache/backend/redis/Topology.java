package io.fetchcache.backend.redis;

/** How the servers behind a URL are arranged. */
enum Topology {
    STANDALONE,
    SENTINEL,
    CLUSTER
}
