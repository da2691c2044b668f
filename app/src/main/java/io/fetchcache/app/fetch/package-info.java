/** The fetch command: reading a list of URLs, pacing it and writing the documents. */
@NullMarked
package io.fetchcache.app.fetch;

import org.jspecify.annotations.NullMarked;
