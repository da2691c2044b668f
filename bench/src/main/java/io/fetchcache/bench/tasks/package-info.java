/** The time of everything that is not a hot hit. */
@NullMarked
package io.fetchcache.bench.tasks;

import org.jspecify.annotations.NullMarked;
