/** Replays a trace of agents, and counts what it costs the origins. */
@NullMarked
package io.fetchcache.bench.replay;

import org.jspecify.annotations.NullMarked;
