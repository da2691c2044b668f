/** The OpenTelemetry SDK, and the metrics and spans that transports do not record themselves. */
@NullMarked
package io.fetchcache.app.telemetry;

import org.jspecify.annotations.NullMarked;
