/** Concurrency helpers that the other modules share. */
@NullMarked
package io.fetchcache.support;

import org.jspecify.annotations.NullMarked;
