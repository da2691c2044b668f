/** Where requests may go and by which route: the address guard and the proxy rules. */
@NullMarked
package io.fetchcache.engine.core.address;

import org.jspecify.annotations.NullMarked;
