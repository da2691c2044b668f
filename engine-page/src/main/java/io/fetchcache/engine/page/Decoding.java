package io.fetchcache.engine.page;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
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
final class Decoding {
    private static final EncodingDetector FOR_HTML = new CompositeEncodingDetector(List.of(
            new BOMDetector(),
            new MetadataCharsetDetector(),
            new StandardHtmlEncodingDetector(),
            (bytes, hints, context) -> Guess.DETECTOR.detect(bytes, hints, context)));

    private static final EncodingDetector LIKELY_UTF_8 = (bytes, hints, context) -> {
        // A guess sees only the start of a file, which in JSON, XML and source code is often plain ASCII.
        hints.set(TikaCoreProperties.CONTENT_TYPE_HINT, "text/plain; charset=UTF-8");
        return Guess.DETECTOR.detect(bytes, hints, context);
    };

    private static final EncodingDetector FOR_FILES =
            new CompositeEncodingDetector(List.of(new BOMDetector(), new MetadataCharsetDetector(), LIKELY_UTF_8));

    private static final int LONGEST_XML_DECLARATION = 200;
    private static final AtomicBoolean PRELOADED = new AtomicBoolean();

    /** Its models are loaded for the first body that needs them. */
    private static final class Guess {
        static final EncodingDetector DETECTOR = new DefaultEncodingDetector();
    }

    private Decoding() {}

    /** Tika's reader takes longer to load than many a download, so the first call has it loaded in the background. */
    static void preload() {
        if (PRELOADED.compareAndSet(false, true)) {
            Thread loader = new Thread(() -> text(new byte[] {'a'}, "text/html; charset=utf-8"), "fetchcache-preload");
            loader.setDaemon(true);
            loader.start();
        }
    }

    static String text(byte[] body, String contentType) {
        String type = contentType.toLowerCase(Locale.ROOT);
        // JSON's label is only a hint: servers append their default charset to what is UTF-8 by definition.
        EncodingDetector detector = type.contains("html") ? FOR_HTML : type.contains("json") ? LIKELY_UTF_8 : FOR_FILES;
        try (Reader reader = new AutoDetectReader(new ByteArrayInputStream(body), labels(body, type), detector)) {
            StringWriter text = new StringWriter(body.length);
            reader.transferTo(text);
            return text.toString();
        } catch (IOException | TikaException e) {
            throw new FetchException(Reason.ERROR, "The page's bytes are not text in any known encoding.", e);
        }
    }

    /** The header, and an XML declaration, which jsoup reads and Tika does not. */
    private static Metadata labels(byte[] body, String contentType) throws IOException {
        Metadata labels = new Metadata();
        labels.set(HttpHeaders.CONTENT_TYPE, contentType);
        if (contentType.contains("xml")) {
            InputStream start = new ByteArrayInputStream(body, 0, LONGEST_XML_DECLARATION);
            String declared =
                    Jsoup.parse(start, null, "", Parser.xmlParser()).charset().name();
            // UTF-8 is also jsoup's default, and a declaration of UTF-16 that can be read as ASCII is false.
            if (!declared.startsWith("UTF")) {
                labels.set(HttpHeaders.CONTENT_ENCODING, declared);
            }
        }
        return labels;
    }
}
