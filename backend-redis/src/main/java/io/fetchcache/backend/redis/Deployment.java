package io.fetchcache.backend.redis;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Describes the Redis in use for error messages, without its credentials.
 *
 * @param name such as {@code Redis at cache:6379}
 * @param selects whether a database other than 0 is used
 */
record Deployment(String name, Topology topology, boolean selects) {

    static Deployment of(RedisUrl url) {
        return new Deployment("Redis at " + url, url.topology(), url.database() != 0);
    }

    /** The ACL rules that let a user work under all of {@code prefixes}. */
    String grant(String... prefixes) {
        return Stream.of(prefixes)
                        .distinct()
                        .map(prefix -> "~" + prefix.replaceAll("[*?\\[\\]\\\\]", "\\\\$0") + ":* ")
                        .collect(Collectors.joining())
                + "+get +set"
                + (topology == Topology.CLUSTER ? " +cluster|nodes" : "")
                + (selects ? " +select" : "");
    }
}
