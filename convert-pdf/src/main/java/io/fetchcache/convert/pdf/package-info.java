/** PDF to Markdown, with no I/O. */
@NullMarked
package io.fetchcache.convert.pdf;

import org.jspecify.annotations.NullMarked;
