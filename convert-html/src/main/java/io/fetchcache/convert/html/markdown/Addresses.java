package io.fetchcache.convert.html.markdown;

import java.util.Locale;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Makes a page's addresses absolute, as a browser would, and fit to stand between Markdown's parentheses. */
final class Addresses {
    /** The base is repeated in every relative link, so a huge one would multiply the output. */
    private static final int LONGEST_BASE = 2048;

    private static final Set<String> OTHER_SCHEMES =
            Set.of("mailto", "tel", "ftp", "sftp", "git", "ssh", "irc", "ircs");

    private final @Nullable HttpUrl base;
    private final String origin;

    Addresses(String baseUrl) {
        HttpUrl parsed = HttpUrl.parse(baseUrl.length() > LONGEST_BASE ? baseUrl.substring(0, LONGEST_BASE) : baseUrl);
        // Credentials that the caller used to fetch the page stay out of its links.
        base = parsed == null
                ? null
                : parsed.newBuilder().username("").password("").build();
        String whole = base == null ? "" : base.toString();
        origin = base == null ? "" : whole.substring(0, whole.indexOf('/', "https://".length()));
    }

    /** Whether a link leads to the text that the reader already has. */
    static boolean isWithinPage(String href) {
        return href.startsWith("#") && !href.startsWith("#/") && !href.startsWith("#!");
    }

    /** The absolute address, or nothing if it leads nowhere that a reader could follow, as {@code data:} does. */
    String resolve(String reference) {
        // Nearly all links are one of these two, and parsing them would cost more than the rest of the writing.
        if (reference.startsWith("https://") || reference.startsWith("http://")) {
            if (isPlain(reference)) {
                return reference;
            }
        } else if (reference.startsWith("/") && !reference.startsWith("//") && isPlain(reference)) {
            return origin + reference;
        }
        String address = reference.strip();
        String scheme = scheme(address);
        if (OTHER_SCHEMES.contains(scheme) || (scheme.isEmpty() && base == null)) {
            return enclosable(address);
        }
        HttpUrl url = address.isEmpty() ? null : base == null ? HttpUrl.parse(address) : base.resolve(address);
        return url == null ? "" : enclosable(url.toString());
    }

    private static boolean isPlain(String address) {
        for (int i = 0; i < address.length(); i++) {
            char c = address.charAt(i);
            if (isUnsafe(c)
                    || c > '~'
                    || c == '('
                    || c == ')'
                    || c == ';'
                    || (c == '.' && address.charAt(i - 1) == '/')) {
                return false;
            }
        }
        return true;
    }

    /** Whatever stands before a colon in the first segment, so that no spelling of a scheme passes as a path. */
    private static String scheme(String address) {
        for (int i = 0; i < address.length() && "/?#".indexOf(address.charAt(i)) < 0; i++) {
            if (address.charAt(i) == ':') {
                return address.substring(0, i).toLowerCase(Locale.ROOT);
            }
        }
        return "";
    }

    private static String enclosable(String address) {
        boolean keepParentheses = isBalanced(address);
        StringBuilder safe = new StringBuilder(address.length());
        for (int i = 0; i < address.length(); i++) {
            char c = address.charAt(i);
            if (isUnsafe(c) || (!keepParentheses && (c == '(' || c == ')'))) {
                safe.append(String.format("%%%02X", (int) c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    private static boolean isUnsafe(char c) {
        return c <= ' ' || c == '<' || c == '>' || c == '\\' || c == '|' || c == '`' || c == '"';
    }

    private static boolean isBalanced(String address) {
        int depth = 0;
        for (int i = 0; i < address.length() && depth >= 0 && depth <= 3; i++) {
            depth += address.charAt(i) == '(' ? 1 : address.charAt(i) == ')' ? -1 : 0;
        }
        return depth == 0;
    }
}
