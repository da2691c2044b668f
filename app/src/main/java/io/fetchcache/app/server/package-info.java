/** The HTTP server: its addresses, access rules, own routes and shutdown. */
@NullMarked
package io.fetchcache.app.server;

import org.jspecify.annotations.NullMarked;
