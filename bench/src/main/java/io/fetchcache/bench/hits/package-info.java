/** Cache hits over HTTP, against web caches and a baseline. */
@NullMarked
package io.fetchcache.bench.hits;

import org.jspecify.annotations.NullMarked;
