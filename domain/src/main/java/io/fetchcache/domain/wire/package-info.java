/**
 * The port between a transport and whichever HTTP server carries it. Transports offer routes, so the code that reads
 * requests and writes replies exists once and none of them depends on another.
 */
@NullMarked
package io.fetchcache.domain.wire;

import org.jspecify.annotations.NullMarked;
