/** A cache backend in this process, bounded in bytes. */
@NullMarked
package io.fetchcache.backend.memory;

import org.jspecify.annotations.NullMarked;
