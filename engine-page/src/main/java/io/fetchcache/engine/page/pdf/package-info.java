/** Reads the text of a PDF, within bounds and without touching the machine's fonts or files. */
@NullMarked
package io.fetchcache.engine.page.pdf;

import org.jspecify.annotations.NullMarked;
