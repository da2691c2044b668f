/**
 * What turns replicas into one cache: the near copy, failover to memory, leases and shared host budgets. It needs
 * nothing of the shared store but reads and expiring writes.
 */
@NullMarked
package io.fetchcache.cache.fleet;

import org.jspecify.annotations.NullMarked;
