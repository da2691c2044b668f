/** What the engines of this module share. It is not API: it and its subpackages may change in any release. */
@NullMarked
package io.fetchcache.engine.threads.internal;

import org.jspecify.annotations.NullMarked;
