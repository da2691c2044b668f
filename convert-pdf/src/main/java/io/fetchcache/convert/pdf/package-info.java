/**
 * PDF to Markdown, with no I/O. {@link io.fetchcache.convert.pdf.PdfConverter} is the entry point, and
 * docs/contributing/pdf.md lists the steps and their classes. Lengths are in points or in ems, which are multiples of
 * the font size, and y grows downwards.
 */
@NullMarked
package io.fetchcache.convert.pdf;

import org.jspecify.annotations.NullMarked;
