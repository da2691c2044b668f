/** The table of settings, and the reading of the environment by it. */
@NullMarked
package io.fetchcache.app.settings;

import org.jspecify.annotations.NullMarked;
