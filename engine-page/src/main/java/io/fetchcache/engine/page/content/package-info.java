/** Main-content selection, under the name by which programs that use engine-page know it. */
@NullMarked
package io.fetchcache.engine.page.content;

import org.jspecify.annotations.NullMarked;
