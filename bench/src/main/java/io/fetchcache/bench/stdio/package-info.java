/** MCP over standard input and output, against the reference server. */
@NullMarked
package io.fetchcache.bench.stdio;

import org.jspecify.annotations.NullMarked;
