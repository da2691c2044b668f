/** The Markdown writer, under the name by which programs that use engine-page know it. */
@NullMarked
package io.fetchcache.engine.page.markdown;

import org.jspecify.annotations.NullMarked;
