package io.fetchcache.app.settings;

/**
 * The definition of one environment variable.
 *
 * @param name the environment variable
 * @param defaultText the value when the variable is unset or blank, as one would write it; empty if there is none
 * @param meaning a sentence or two for the manual
 */
public record Setting<T>(String name, ValueType<T> type, String defaultText, String meaning) {
    static final String PREFIX = "OMNIFEED_";

    @Override
    public String toString() {
        return name;
    }
}
