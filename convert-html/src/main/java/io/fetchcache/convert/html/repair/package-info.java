/** Internal: changes a parsed page so that its tree holds what a person sees in a browser. */
@NullMarked
package io.fetchcache.convert.html.repair;

import org.jspecify.annotations.NullMarked;
