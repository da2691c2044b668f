package io.fetchcache.engine.core;

import java.time.Duration;

/**
 * A host that asked to be left alone.
 *
 * @param host its name, with the port if that is not the default
 * @param remaining how much longer nothing is sent to it
 */
public record HeldHost(String host, Duration remaining) {}
