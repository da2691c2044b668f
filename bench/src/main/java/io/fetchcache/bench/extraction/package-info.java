/** Measures page extraction on labelled pages, and trains the model that selects their main content. */
@NullMarked
package io.fetchcache.bench.extraction;

import org.jspecify.annotations.NullMarked;
