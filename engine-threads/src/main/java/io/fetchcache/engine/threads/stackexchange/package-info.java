/** Reads questions, with their answers and comments, from any Stack Exchange site. */
@NullMarked
package io.fetchcache.engine.threads.stackexchange;

import org.jspecify.annotations.NullMarked;
