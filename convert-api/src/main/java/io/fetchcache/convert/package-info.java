/** The port that turns a downloaded body into Markdown, and the limits that it runs under. */
@NullMarked
package io.fetchcache.convert;

import org.jspecify.annotations.NullMarked;
