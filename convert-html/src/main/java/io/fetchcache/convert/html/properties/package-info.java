/** Internal: finds a page's title, author, date and language. */
@NullMarked
package io.fetchcache.convert.html.properties;

import org.jspecify.annotations.NullMarked;
