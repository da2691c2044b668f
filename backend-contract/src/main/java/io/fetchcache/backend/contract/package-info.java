/** The test suite that every cache backend passes. */
@NullMarked
package io.fetchcache.backend.contract;

import org.jspecify.annotations.NullMarked;
