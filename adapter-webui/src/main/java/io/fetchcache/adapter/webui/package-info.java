/** The external web loader for Open WebUI. */
@NullMarked
package io.fetchcache.adapter.webui;

import org.jspecify.annotations.NullMarked;
