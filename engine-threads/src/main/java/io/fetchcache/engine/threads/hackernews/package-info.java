/** Hacker News items and feeds. */
@NullMarked
package io.fetchcache.engine.threads.hackernews;

import org.jspecify.annotations.NullMarked;
