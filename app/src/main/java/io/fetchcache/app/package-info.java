/** The fetchcache command and server. */
@NullMarked
package io.fetchcache.app;

import org.jspecify.annotations.NullMarked;
