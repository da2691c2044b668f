package io.fetchcache.cache;

import org.jspecify.annotations.Nullable;

/** Why a {@link Backend} could not do what it was asked. */
public abstract sealed class BackendException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private BackendException(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }

    /** The store refuses our credentials, keys or commands. Waiting will not help. */
    public static final class PermissionDenied extends BackendException {
        private static final long serialVersionUID = 1L;

        public PermissionDenied(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /** The entry is over the item cap. The store is well. */
    public static final class TooLarge extends BackendException {
        private static final long serialVersionUID = 1L;

        public TooLarge(String message) {
            super(message, null);
        }
    }

    /** The store cannot be used at the moment. */
    public static final class Unavailable extends BackendException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
