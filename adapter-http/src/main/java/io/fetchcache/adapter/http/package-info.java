/** The REST API, and a Javalin plugin that mounts it in another application. */
@NullMarked
package io.fetchcache.adapter.http;

import org.jspecify.annotations.NullMarked;
