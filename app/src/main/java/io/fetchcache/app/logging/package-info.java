/** Sends every library's log to standard error, as JSON or text. */
@NullMarked
package io.fetchcache.app.logging;

import org.jspecify.annotations.NullMarked;
