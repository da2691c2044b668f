/** The page at {@code /} and the status that it polls. */
@NullMarked
package io.fetchcache.app.console;

import org.jspecify.annotations.NullMarked;
