/** Engine choice and fallback, the upstream HTTP client, the address guard and host budgets. */
@NullMarked
package io.fetchcache.engine.core;

import org.jspecify.annotations.NullMarked;
