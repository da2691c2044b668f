/** Fake time and real servers for the tests and benchmarks of this project. */
@NullMarked
package io.fetchcache.testing;

import org.jspecify.annotations.NullMarked;
