/** Reddit threads, comment permalinks, share links and subreddit listings. */
@NullMarked
package io.fetchcache.engine.threads.reddit;

import org.jspecify.annotations.NullMarked;
