/** The caching dispatcher: flights, freshness, leases, failover and background jobs. */
@NullMarked
package io.fetchcache.cache;

import org.jspecify.annotations.NullMarked;
