/** Reads whole topics from any Discourse forum. */
@NullMarked
package io.fetchcache.engine.threads.discourse;

import org.jspecify.annotations.NullMarked;
