/**
 * Real Redis servers for tests. They run from {@code redis-server} on PATH, or else in a container. The system property
 * {@code fetchcache.containers=true} forces the container, and {@code fetchcache.redis} names another program, such as
 * {@code valkey-server}.
 */
@NullMarked
package io.fetchcache.testing.redis;

import org.jspecify.annotations.NullMarked;
