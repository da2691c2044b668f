/** ArchUnit rules for a hexagonal cache, with package names as parameters. */
@NullMarked
package io.fetchcache.arch;

import org.jspecify.annotations.NullMarked;
