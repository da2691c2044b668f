/** Writes the configuration that adds fetchcache to an MCP client. */
@NullMarked
package io.fetchcache.app.clients;

import org.jspecify.annotations.NullMarked;
