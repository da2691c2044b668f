/** Benchmarks and the baselines that they run against. */
@NullMarked
package io.fetchcache.bench;

import org.jspecify.annotations.NullMarked;
