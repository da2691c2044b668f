/** Writes HTML as Markdown. It decides how things are written, never which of them are worth reading. */
@NullMarked
package io.fetchcache.convert.html.markdown;

import org.jspecify.annotations.NullMarked;
