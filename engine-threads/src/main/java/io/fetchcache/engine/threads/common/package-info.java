/** What both engines need to read URLs, options and replies. Not meant for use outside this module. */
@NullMarked
package io.fetchcache.engine.threads.common;

import org.jspecify.annotations.NullMarked;
