/**
 * Cuts the part that a caller asked for out of a fetched document: a section, the passages that answer a question, or
 * the outline. {@link io.fetchcache.excerpt.Excerpts} is the entry point. Nothing here does I/O or knows a transport.
 *
 * <p>All offsets count code points of the stored text, so each of them is valid as {@code start_char}.
 */
@NullMarked
package io.fetchcache.excerpt;

import org.jspecify.annotations.NullMarked;
