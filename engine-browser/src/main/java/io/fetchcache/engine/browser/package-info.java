/** Renders pages in the Chrome, Chromium or Edge that is installed on the machine. */
@NullMarked
package io.fetchcache.engine.browser;

import org.jspecify.annotations.NullMarked;
