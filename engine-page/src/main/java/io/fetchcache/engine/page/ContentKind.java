package io.fetchcache.engine.page;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.ParseContext;

/** How a body is read. Servers mislabel, so its bytes have a say as well as its header; the URL has none. */
enum ContentKind {
    HTML,
    XHTML,
    FEED,
    JSON,
    /** Plain text, Markdown, CSV, source code and XML, which are all best read as they are. */
    TEXT;

    private static final int PROBE = 1024;
    private static final int TEXT_PROBE = 4096;
    /** Labels that servers put on whatever they do not know. TypeScript shares its file ending with a video format. */
    private static final Pattern UNINFORMATIVE = Pattern.compile(
            "[^/]*|\\*/\\*|.*/(octet-stream|unknown|(force-)?download|binary|pdf)|video/(mp2t|vnd.dlna.mpeg-tts)");

    private static final Pattern CERTAINLY_TEXT = Pattern.compile("text/(?!rtf).*|application/(.*\\+)?(json|xml|yaml)");
    private static final Pattern PERHAPS_TEXT = Pattern.compile(CERTAINLY_TEXT + "|message/rfc822|application/"
            + "(x-.*|(java|ecma|type)script|jsonl|ndjson|json-seq|toml|sql|graphql|csv|vnd.ms-excel|rss|node|mbox)");
    private static final Pattern PROLOGUE = Pattern.compile("(?s)(?:\\s++|<\\?.*?\\?>|<!--.*?-->){0,40}+");
    private static final Pattern ROOT = Pattern.compile("(?i)<(?:!doctype\\s+)?([\\w:-]+)[\\s/>]");
    private static final Pattern PAGE_ROOT = Pattern.compile("html|head|body|title|meta");
    private static final Pattern HTML_ROOT = Pattern.compile(
            PAGE_ROOT + "|link|script|style|div|p|h[1-6]|a|b|br|table|article|main|section|span|ul|font|center");
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");

    /** @throws FetchException naming the type, if the body is not text */
    static void requireText(byte[] body, String contentType) {
        String declared = mediaType(contentType);
        boolean informative = !UNINFORMATIVE.matcher(declared).matches();
        if (informative && !PERHAPS_TEXT.matcher(declared).matches()) {
            throw unreadable(declared);
        }
        if (hasBinaryBytes(body)) {
            String found = typeByBytes(body);
            if (found.equals(MimeTypes.OCTET_STREAM)) {
                // UTF-16 is full of zero bytes, and without a byte order mark only its label tells it from noise.
                if (!CERTAINLY_TEXT.matcher(declared).matches()) {
                    throw unreadable(informative ? declared : found);
                }
            } else if (!CERTAINLY_TEXT.matcher(found).matches()) {
                throw unreadable(found);
            }
        }
    }

    /** @throws FetchException if decoding shows that the body was not text after all */
    static ContentKind of(String text, String contentType) {
        String start = text.substring(0, Math.min(text.length(), TEXT_PROBE));
        if (start.chars().filter(c -> isBinary(c) || c == '\uFFFD').count() > 2 + start.length() / 4
                || start.chars().filter(ContentKind::isBinary).count() > 2 + start.length() / 20) {
            throw unreadable(MimeTypes.OCTET_STREAM);
        }
        String declared = mediaType(contentType);
        boolean html = declared.equals("text/html");
        boolean unlabelled = UNINFORMATIVE.matcher(declared).matches();
        if (declared.endsWith("json")
                || ((html || unlabelled) && JSON_START.matcher(start).lookingAt())) {
            return JSON;
        }
        if (!html && !unlabelled && !declared.endsWith("xml") && !declared.endsWith("rss")) {
            return TEXT;
        }
        String root = rootElement(start);
        if (root.equals("rss") || root.equals("feed") || (root.equals("rdf:rdf") && start.contains("/rss/1.0"))) {
            return FEED;
        }
        // A README or a template may open with any tag, so a download must open like a whole page.
        Pattern opening = declared.isEmpty() ? HTML_ROOT : PAGE_ROOT;
        if (html || (unlabelled && opening.matcher(root).matches())) {
            return HTML;
        }
        return root.equals("html") || declared.equals("application/xhtml+xml") ? XHTML : TEXT;
    }

    private static String mediaType(String contentType) {
        return contentType.split("[;,]", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    private static String rootElement(String start) {
        Matcher prologue = PROLOGUE.matcher(start);
        Matcher root = ROOT.matcher(start).region(prologue.lookingAt() ? prologue.end() : 0, start.length());
        return root.lookingAt() ? root.group(1).toLowerCase(Locale.ROOT) : "";
    }

    private static boolean hasBinaryBytes(byte[] body) {
        for (int i = 0; i < Math.min(body.length, PROBE); i++) {
            if (isBinary(body[i] & 0xFF)) {
                return true;
            }
        }
        return false;
    }

    /** A control character other than white space and the escape that colours a log. */
    private static boolean isBinary(int c) {
        return c < '\t' || (c > '\r' && c < ' ' && c != 0x1B);
    }

    private static String typeByBytes(byte[] body) {
        try (TikaInputStream bytes = TikaInputStream.get(body)) {
            return MimeTypes.getDefaultMimeTypes()
                    .detect(bytes, new Metadata(), new ParseContext())
                    .getBaseType()
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FetchException unreadable(String type) {
        return new FetchException(
                Reason.ERROR,
                "The content is of type " + FetchException.quote(type)
                        + ", which cannot be read as text. HTML, PDF, feeds and text files can: look for such a version.");
    }
}
