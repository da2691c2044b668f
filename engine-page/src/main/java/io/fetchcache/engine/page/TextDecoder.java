package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.DefaultEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.html.charsetdetector.StandardHtmlEncodingDetector;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;

/**
 * Turns bytes into text, in a browser's order: what is declared counts, and a guess comes last. Left to itself, Tika
 * lets its guess overrule a true label, and so garbles a page that has only a few accents.
 */
final class TextDecoder {
    private static final EncodingDetector GUESS = (bytes, hints, context) -> {
        // A guess sees only the start of a body, which is often plain ASCII.
        hints.set(TikaCoreProperties.CONTENT_TYPE_HINT, "text/plain; charset=UTF-8");
        return Models.DETECTOR.detect(bytes, hints, context);
    };
    /**
     * A label means what the Encoding Standard says, so {@code iso-8859-9} is windows-1254. Tika applies that table to
     * meta tags alone, so the header is handed to it as one. A meta tag cannot name UTF-16; the next detector reads that.
     */
    private static final EncodingDetector HEADER = (bytes, hints, context) -> {
        String header = hints.get(HttpHeaders.CONTENT_TYPE).toLowerCase(Locale.ROOT);
        String tag = "<meta http-equiv=content-type content='" + header + "'>";
        // Given an array, Tika would load its whole registry of media types.
        try (TikaInputStream asMeta = TikaInputStream.get(new ByteArrayInputStream(tag.getBytes(US_ASCII)))) {
            return header.contains("utf-")
                    ? List.of()
                    : new StandardHtmlEncodingDetector().detect(asMeta, new Metadata(), context);
        }
    };

    private static final EncodingDetector FOR_HTML = new CompositeEncodingDetector(List.of(
            new BOMDetector(), HEADER, new MetadataCharsetDetector(), new StandardHtmlEncodingDetector(), GUESS));
    private static final EncodingDetector FOR_FILES =
            new CompositeEncodingDetector(List.of(new BOMDetector(), HEADER, new MetadataCharsetDetector(), GUESS));

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int XML_DECLARATION_BYTES = 200;
    private static final AtomicBoolean PRELOADED = new AtomicBoolean();

    /** Loaded for the first body that declares nothing. */
    private static final class Models {
        static final EncodingDetector DETECTOR = new DefaultEncodingDetector();
    }

    private TextDecoder() {}

    /** Tika's reader takes longer to load than many a download, so the first call has it loaded in the background. */
    static void preload() {
        if (PRELOADED.compareAndSet(false, true)) {
            Thread loader =
                    new Thread(() -> decode(new byte[] {'a'}, "text/html; charset=utf-8"), "fetchcache-preload");
            loader.setDaemon(true);
            loader.start();
        }
    }

    static String decode(Source source, ConversionBudget budget) {
        // Two bytes a character at worst, in the buffer and in the string that is made from it. Each must be in one
        // piece, which a nearly full heap may not have, so the charge has a margin.
        budget.allocate(6L * source.bytes().length, "characters");
        String text = decode(source.bytes(), source.contentType());
        budget.release(6L * source.bytes().length - 2L * text.length());
        return text;
    }

    /** For XML, whose declaration names the encoding unless the header does. */
    static String decodeXml(Source source, ConversionBudget budget) {
        if (source.contentType().toLowerCase(Locale.ROOT).contains("charset=")) {
            return decode(source, budget);
        }
        try {
            InputStream start = new ByteArrayInputStream(source.bytes(), 0, XML_DECLARATION_BYTES);
            Charset declared = Jsoup.parse(start, null, "", Parser.xmlParser()).charset();
            return decode(
                    new Source(source.bytes(), "text/xml; charset=" + declared.name(), source.url(), source.raw()),
                    budget);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String decode(byte[] body, String contentType) {
        Metadata labels = new Metadata();
        labels.set(HttpHeaders.CONTENT_TYPE, contentType);
        EncodingDetector detector = contentType.toLowerCase(Locale.ROOT).contains("html") ? FOR_HTML : FOR_FILES;
        try (AutoDetectReader reader = new AutoDetectReader(new ByteArrayInputStream(body), labels, detector)) {
            // Decoding the array in one call takes a fraction of the time and garbage that reading the reader would.
            String text = new String(body, reader.getCharset());
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (IOException | TikaException e) {
            throw new FetchException(Reason.ERROR, "The page's bytes are not text in any known encoding.", e);
        }
    }
}
