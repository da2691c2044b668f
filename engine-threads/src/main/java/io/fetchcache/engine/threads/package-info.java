/** Reddit and Hacker News threads as Markdown, JSON or TOON. */
@NullMarked
package io.fetchcache.engine.threads;

import org.jspecify.annotations.NullMarked;
