/** What the cache and its jobs have in common. It is public only for them, and may change in any release. */
@NullMarked
package io.fetchcache.cache.internal;

import org.jspecify.annotations.NullMarked;
