/** Sets up the web server from the settings, and holds the routes that belong to no transport. */
@NullMarked
package io.fetchcache.app.server;

import org.jspecify.annotations.NullMarked;
