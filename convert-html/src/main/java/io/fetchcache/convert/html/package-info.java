/** HTML to Markdown, with no I/O. */
@NullMarked
package io.fetchcache.convert.html;

import org.jspecify.annotations.NullMarked;
