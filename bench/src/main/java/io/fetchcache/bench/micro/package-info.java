/** The steps of a hit, timed by JMH. */
@NullMarked
package io.fetchcache.bench.micro;

import org.jspecify.annotations.NullMarked;
