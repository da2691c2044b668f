/** The fetch_url tool for MCP clients, over stdio and streamable HTTP. */
@NullMarked
package io.fetchcache.adapter.mcp;

import org.jspecify.annotations.NullMarked;
