/** Word, Excel, PowerPoint, OpenDocument and EPUB files to Markdown, with no I/O. */
@NullMarked
package io.fetchcache.convert.office;

import org.jspecify.annotations.NullMarked;
