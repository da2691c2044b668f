/**
 * A cache around any dispatcher. Use it through {@link io.fetchcache.cache.CachingDispatcher}, and give it a store by
 * implementing {@link io.fetchcache.cache.Backend}.
 *
 * <p>A request passes through these, in order:
 *
 * <ol>
 *   <li>{@code CacheLookup} serves one caller. It reads the backend through {@code FailSafeBackend}, and asks {@code
 *       Freshness} what the entry is good for.
 *   <li>{@code Flights} lets the callers who need the same fetch share it. A shared fetch is called a flight.
 *   <li>{@code CacheLoader} does the flight's work: the lease, a second look at the cache, and the fetch.
 *   <li>{@code CacheWriter} stores the document, unless a purge or a newer fetch has come first.
 *   <li>The {@code FetchResult} goes back to each caller's lookup, and {@code CacheMetadata} sets its metadata.
 * </ol>
 *
 * <p>Background jobs are in {@code jobs}. What processes need to share a store is in the module {@code cache-fleet}.
 */
@NullMarked
package io.fetchcache.cache;

import org.jspecify.annotations.NullMarked;
