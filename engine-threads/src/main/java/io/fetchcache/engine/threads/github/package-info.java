/** Reads GitHub's repositories, files, issues, pull requests and more through its API. */
@NullMarked
package io.fetchcache.engine.threads.github;

import org.jspecify.annotations.NullMarked;
