package io.fetchcache.convert.html.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a page's addresses absolute, as a browser would, and fit to stand between Markdown's parentheses. */
final class Addresses {
    /** The base is repeated in every relative link, so a huge one would multiply the output. */
    private static final int MAX_BASE = 2048;

    private static final Set<String> OTHER_SCHEMES =
            Set.of("mailto", "tel", "ftp", "sftp", "git", "ssh", "irc", "ircs");

    private static final Pattern WEB_ADDRESS =
            Pattern.compile("(?is)(https?)://(?:[^/?#]*@)?([^/?#@]++)((?:/[^?#]*)?)([?#].*)?");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int MAX_ORDINARY_LENGTH = 100;
    private static final Pattern STATE = Pattern.compile(
            "[?&#](?:code|source|snippet|files?|parameters)[=/](?:[^&%/]{150}|[^&]{0,300}?%0A)|#(?!:~:|[/!])[^ ]{300}");
    private static final Pattern TAB_OR_LINE_BREAK = Pattern.compile("[\\t\\n\\r]");

    /** Without its fragment. Empty if the page has no web address. */
    private final String base;

    private final String origin;
    private final String page;
    private final ConversionBudget budget;

    Addresses(String baseUrl, String pageUrl, ConversionBudget budget) {
        this.page = before('#', normalise(pageUrl));
        this.budget = budget;
        base = before('#', normalise(baseUrl.length() > MAX_BASE ? baseUrl.substring(0, MAX_BASE) : baseUrl));
        origin = base.isEmpty() ? "" : base.substring(0, base.indexOf('/', "https://".length()));
    }

    /** Whether a link leads to the text that the reader already has. */
    static boolean isWithinPage(String href) {
        return href.startsWith("#") && !href.startsWith("#/") && !href.startsWith("#!");
    }

    /** Whether an absolute address is that of the page itself, or of a place in it. */
    boolean isThisPage(String address) {
        return !page.isEmpty()
                && address.startsWith(page)
                && (address.length() == page.length() || isWithinPage(address.substring(page.length())));
    }

    /** Whether an address is long only because it holds a text, as a link that opens code in a playground does. */
    static boolean carriesOnlyState(String address) {
        return address.length() > MAX_ORDINARY_LENGTH && STATE.matcher(address).find();
    }

    /** The absolute address, or nothing if it leads nowhere that a reader could follow, as {@code data:} does. */
    String resolve(String reference) {
        String address = absolute(reference);
        // A paragraph holds all its addresses until it is written, and each can be far longer than its source.
        budget.allocate(4L * Math.max(0, address.length() - reference.length()), "links");
        return address;
    }

    private String absolute(String reference) {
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
        if (OTHER_SCHEMES.contains(scheme) || (scheme.isEmpty() && origin.isEmpty())) {
            return enclosable(address);
        }
        // A browser drops tabs and line breaks, and reads a backslash in the path as a slash.
        address = TAB_OR_LINE_BREAK.matcher(address).replaceAll("");
        String path = before('?', address);
        address = path.replace('\\', '/') + address.substring(path.length());
        return address.isEmpty()
                ? ""
                : enclosable(normalise(scheme.isEmpty() ? prefixFor(address) + address : address));
    }

    /** The part of the base that a relative reference keeps (RFC 3986, section 5.2). */
    private String prefixFor(String reference) {
        String withPath = before('?', base);
        return switch (reference.charAt(0)) {
            case '#' -> base;
            case '?' -> withPath;
            case '/' -> reference.startsWith("//") ? before('/', origin) : origin;
            default -> withPath.substring(0, withPath.lastIndexOf('/') + 1);
        };
    }

    /** A web address in ASCII, without credentials or dot segments. Any other text gives an empty string. */
    private static String normalise(String address) {
        Matcher parts = WEB_ADDRESS.matcher(address);
        if (!parts.matches()) {
            return "";
        }
        StringBuilder whole = new StringBuilder((parts.group(1) + "://" + parts.group(2)).toLowerCase(Locale.ROOT));
        for (byte b : (withoutDots(parts.group(3)) + Objects.toString(parts.group(4), "")).getBytes(UTF_8)) {
            if (b < 0) {
                whole.append('%').append(HEX.toHexDigits(b));
            } else {
                whole.append((char) b);
            }
        }
        return whole.toString();
    }

    private static String withoutDots(String path) {
        if (!path.contains("/.")) {
            return path.isEmpty() ? "/" : path;
        }
        Deque<String> kept = new ArrayDeque<>();
        boolean folder = false;
        for (String segment : path.substring(1).split("/", -1)) {
            folder = segment.equals(".") || segment.equals("..");
            if (!folder) {
                kept.add(segment);
            } else if (segment.equals("..")) {
                kept.pollLast();
            }
        }
        return "/" + String.join("/", kept) + (folder && !kept.isEmpty() ? "/" : "");
    }

    private static String before(char mark, String text) {
        int at = text.indexOf(mark);
        return at < 0 ? text : text.substring(0, at);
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
                safe.append('%').append(HEX.toHexDigits((byte) c));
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
