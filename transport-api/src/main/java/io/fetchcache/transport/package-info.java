/** What every transport shares: routes, replies and the arguments of a fetch. */
@NullMarked
package io.fetchcache.transport;

import org.jspecify.annotations.NullMarked;
