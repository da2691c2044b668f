/** A cache backend on Redis or Valkey, shared by replicas. */
@NullMarked
package io.fetchcache.backend.redis;

import org.jspecify.annotations.NullMarked;
