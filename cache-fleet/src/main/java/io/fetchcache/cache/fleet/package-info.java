/**
 * What lets several processes, called replicas, act as one cache. It needs nothing of their store but reads and
 * expiring writes, which {@link io.fetchcache.cache.fleet.KeyValueStore} describes.
 *
 * <ul>
 *   <li>{@code SharedBackend} keeps entries and purge tokens in the store.
 *   <li>{@code Failover} puts memory in front of it, for speed and for outages.
 *   <li>{@code FleetLeases} lets one replica fetch a page while the others wait.
 *   <li>{@code FleetHostGate} paces the requests that all replicas send to one host.
 * </ul>
 */
@NullMarked
package io.fetchcache.cache.fleet;

import org.jspecify.annotations.NullMarked;
