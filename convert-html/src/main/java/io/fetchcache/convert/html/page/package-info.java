/** Internal: what a parsed page holds, gathered once for the steps that repair and describe it. */
@NullMarked
package io.fetchcache.convert.html.page;

import org.jspecify.annotations.NullMarked;
