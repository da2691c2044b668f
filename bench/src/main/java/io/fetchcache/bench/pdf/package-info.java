/** Converts a folder of PDFs, and times that beside PDFBox's text stripper. */
@NullMarked
package io.fetchcache.bench.pdf;

import org.jspecify.annotations.NullMarked;
