/**
 * Background jobs on any dispatcher. {@link io.fetchcache.cache.jobs.BackgroundJobs} runs them, and {@code JobBoard}
 * holds their state.
 */
@NullMarked
package io.fetchcache.cache.jobs;

import org.jspecify.annotations.NullMarked;
