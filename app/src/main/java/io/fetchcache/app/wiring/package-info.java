/** Guice modules that turn settings into the other modules' objects. */
@NullMarked
package io.fetchcache.app.wiring;

import org.jspecify.annotations.NullMarked;
