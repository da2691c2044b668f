/** Measures the thread engines on recorded replies. */
@NullMarked
package io.fetchcache.bench.threads;

import org.jspecify.annotations.NullMarked;
