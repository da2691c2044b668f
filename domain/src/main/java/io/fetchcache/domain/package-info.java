/** Documents, options, cache keys, character windows, errors and the ports. Needs only the JDK. */
@NullMarked
package io.fetchcache.domain;

import org.jspecify.annotations.NullMarked;
