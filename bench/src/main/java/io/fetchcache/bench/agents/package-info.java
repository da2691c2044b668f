/** Callers on each transport, and pages whose Markdown is known in advance. */
@NullMarked
package io.fetchcache.bench.agents;

import org.jspecify.annotations.NullMarked;
