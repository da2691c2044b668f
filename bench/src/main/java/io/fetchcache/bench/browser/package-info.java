/** The time of a render in the local browser. */
@NullMarked
package io.fetchcache.bench.browser;

import org.jspecify.annotations.NullMarked;
