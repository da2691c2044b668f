/** The commands, and how their failures reach the user. */
@NullMarked
package io.fetchcache.app.cli;

import org.jspecify.annotations.NullMarked;
