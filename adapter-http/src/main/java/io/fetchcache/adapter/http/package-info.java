/** The REST API, and the binding of routes to Javalin. */
@NullMarked
package io.fetchcache.adapter.http;

import org.jspecify.annotations.NullMarked;
