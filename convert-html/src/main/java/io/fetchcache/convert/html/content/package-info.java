/** Finds the main content of a web page among its menus, banners and footers. */
@NullMarked
package io.fetchcache.convert.html.content;

import org.jspecify.annotations.NullMarked;
