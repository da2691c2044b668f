/** Finds the main content of a web page among its menus, banners and footers. */
@NullMarked
package io.fetchcache.engine.page.content;

import org.jspecify.annotations.NullMarked;
