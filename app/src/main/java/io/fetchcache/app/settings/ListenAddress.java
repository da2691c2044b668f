package io.fetchcache.app.settings;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a server listens.
 *
 * @param host a name or an address without brackets; empty for every interface
 * @param port zero for any free port
 */
public record ListenAddress(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:(?:\\[([0-9a-f:.]+)]|([a-z0-9._-]*)):)?(\\d{1,5})");

    /** Reads {@code :8080}, {@code 8080}, {@code localhost:8080} or {@code [::1]:8080}. */
    static Optional<ListenAddress> read(String text) {
        Matcher form = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!form.matches() || Integer.parseInt(form.group(3)) > 65_535) {
            return Optional.empty();
        }
        String host = form.group(1) != null ? form.group(1) : form.group(2);
        return Optional.of(new ListenAddress(host == null ? "" : host, Integer.parseInt(form.group(3))));
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
