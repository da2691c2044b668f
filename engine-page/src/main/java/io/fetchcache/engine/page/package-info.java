/** HTML, PDF and text to Markdown. */
@NullMarked
package io.fetchcache.engine.page;

import org.jspecify.annotations.NullMarked;
