/**
 * A cache around any dispatcher. Use it through {@link io.fetchcache.cache.CachingDispatcher}, and give it a store by
 * implementing {@link io.fetchcache.cache.Backend}.
 *
 * <p>A request passes through these, in order:
 *
 * <ol>
 *   <li>{@code Lookups} is one caller's part. It reads the {@code Store}, which is the backend with its failures
 *       absorbed, and asks {@code Freshness} what the entry is good for.
 *   <li>{@code Flights} puts the callers who need the same fetch on one flight.
 *   <li>{@code Refresher} is one flight's part: the lease, a second look at the cache, and the fetch.
 *   <li>{@code Filing} stores the result, unless a purge or a newer fetch has come first.
 *   <li>The flight's {@code Landing} goes back to each caller's lookup, and {@code Stamps} sets its metadata.
 * </ol>
 *
 * <p>Background jobs are in {@code jobs}, and what replicas need to share a backend is in {@code fleet}.
 */
@NullMarked
package io.fetchcache.cache;

import org.jspecify.annotations.NullMarked;
