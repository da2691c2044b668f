package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fetchcache.convert.Source;
import io.fetchcache.domain.FetchException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.ParseContext;

/** Tells what a body holds. Servers mislabel files, so the bytes count as well as the header. The URL does not. */
final class ContentSniffer {
    enum Syntax {
        HTML,
        XHTML,
        FEED,
        JSON,
        /** Plain text, Markdown, CSV, source code or XML. */
        TEXT,
        BINARY
    }

    private static final int PROBE = 4096;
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
    private static final Pattern BYTE_ORDER_MARK = Pattern.compile("\\A(\\xEF\\xBB\\xBF|\\xFE\\xFF|\\xFF\\xFE)");
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");

    /** @throws FetchException naming the type, if the body is not text */
    private ContentSniffer() {}

    static boolean isBlank(Source source) {
        return source.bytes().length <= PROBE && markup(source).isBlank();
    }

    /** The type to name when nothing reads a body: the one that its bytes show, or else its label. */
    static String typeName(Source source) {
        String declared = source.mediaType();
        boolean informative = !UNINFORMATIVE.matcher(declared).matches();
        return informative && !PERHAPS_TEXT.matcher(declared).matches() ? declared : typeByBytes(source.bytes());
    }

    static Syntax syntax(Source source) {
        if (!isText(source)) {
            return Syntax.BINARY;
        }
        String start = markup(source);
        String declared = source.mediaType();
        boolean html = declared.equals("text/html");
        boolean unlabelled = UNINFORMATIVE.matcher(declared).matches();
        if (declared.endsWith("json")
                || ((html || unlabelled) && JSON_START.matcher(start).lookingAt())) {
            return Syntax.JSON;
        }
        if (!html && !unlabelled && !declared.endsWith("xml") && !declared.endsWith("rss")) {
            return Syntax.TEXT;
        }
        String root = rootElement(start);
        if (root.equals("rss") || root.equals("feed") || (root.equals("rdf:rdf") && start.contains("/rss/1.0"))) {
            return Syntax.FEED;
        }
        // A README or a template may open with any tag, so a download must open like a whole page.
        Pattern opening = declared.isEmpty() ? HTML_ROOT : PAGE_ROOT;
        if (html || (unlabelled && opening.matcher(root).matches())) {
            return Syntax.HTML;
        }
        return root.equals("html") || declared.equals("application/xhtml+xml") ? Syntax.XHTML : Syntax.TEXT;
    }

    private static boolean isText(Source source) {
        String declared = source.mediaType();
        if (!UNINFORMATIVE.matcher(declared).matches()
                && !PERHAPS_TEXT.matcher(declared).matches()) {
            return false;
        }
        if (start(source).chars().limit(PROBE / 4).noneMatch(ContentSniffer::isBinary)) {
            return true;
        }
        // UTF-16 is full of zero bytes, and without a byte order mark only its label tells it from noise.
        String found = typeByBytes(source.bytes());
        if (!CERTAINLY_TEXT
                .matcher(found.equals(MimeTypes.OCTET_STREAM) ? declared : found)
                .matches()) {
            return false;
        }
        String text = TextDecoder.decode(start(source).getBytes(ISO_8859_1), source.contentType());
        return text.chars().filter(c -> isBinary(c) || c == '\uFFFD').count() <= 2 + text.length() / 4
                && text.chars().filter(ContentSniffer::isBinary).count() <= 2 + text.length() / 20;
    }

    private static String start(Source source) {
        return new String(source.bytes(), 0, Math.min(source.bytes().length, PROBE), ISO_8859_1);
    }

    /** The start of a body without a byte order mark or the zeros of UTF-16, so that ASCII markup can be matched. */
    private static String markup(Source source) {
        return BYTE_ORDER_MARK.matcher(start(source).replace("\0", "")).replaceFirst("");
    }

    private static String rootElement(String start) {
        Matcher prologue = PROLOGUE.matcher(start);
        Matcher root = ROOT.matcher(start).region(prologue.lookingAt() ? prologue.end() : 0, start.length());
        return root.lookingAt() ? root.group(1).toLowerCase(Locale.ROOT) : "";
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
}
