package io.fetchcache.app.telemetry;

import java.util.Objects;

/** The release that is running. */
public final class Version {
    /** From the jar's manifest, or {@code dev} outside a jar. */
    public static final String NUMBER =
            Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "dev");

    private Version() {}
}
