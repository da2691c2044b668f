/** Scores and times sections and questions, through the MCP tool. */
@NullMarked
package io.fetchcache.bench.excerpts;

import org.jspecify.annotations.NullMarked;
