/** Stand-ins for the APIs of Reddit and Hacker News. */
@NullMarked
package io.fetchcache.testing.threads;

import org.jspecify.annotations.NullMarked;
