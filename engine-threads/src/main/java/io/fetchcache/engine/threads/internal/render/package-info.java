/** Writes threads and listings as Markdown, JSON or TOON. */
@NullMarked
package io.fetchcache.engine.threads.internal.render;

import org.jspecify.annotations.NullMarked;
