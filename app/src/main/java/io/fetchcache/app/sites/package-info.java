/** The sites that have an engine of their own, and how the product sets each one up. */
@NullMarked
package io.fetchcache.app.sites;

import org.jspecify.annotations.NullMarked;
