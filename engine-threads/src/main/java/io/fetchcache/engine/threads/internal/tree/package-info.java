/** The comment tree of either site, and the caps that choose what to show of it. */
@NullMarked
package io.fetchcache.engine.threads.internal.tree;

import org.jspecify.annotations.NullMarked;
