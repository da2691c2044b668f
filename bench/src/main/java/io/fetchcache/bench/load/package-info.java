/** Checks that the server holds under overload, slow clients, Redis restarts and shutdown. */
@NullMarked
package io.fetchcache.bench.load;

import org.jspecify.annotations.NullMarked;
