/**
 * Background jobs on any dispatcher. {@link io.fetchcache.cache.jobs.BackgroundJobs} takes them, {@code JobBoard}
 * holds their state, and {@code JobRunner} fetches and calls back.
 */
@NullMarked
package io.fetchcache.cache.jobs;

import org.jspecify.annotations.NullMarked;
