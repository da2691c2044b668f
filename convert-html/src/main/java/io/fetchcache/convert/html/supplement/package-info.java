/** Internal: adds to a converted page what its markup lacks, from its scripts and links. */
@NullMarked
package io.fetchcache.convert.html.supplement;

import org.jspecify.annotations.NullMarked;
