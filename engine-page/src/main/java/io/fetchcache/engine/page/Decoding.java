package io.fetchcache.engine.page;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.Locale;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.DefaultEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;

/** Turns bytes into text. The detector's models are loaded with this class, so on the first page and not at start-up. */
final class Decoding {
    private static final EncodingDetector DETECTOR = new DefaultEncodingDetector();

    private Decoding() {}

    static String text(byte[] body, String contentType) {
        Metadata hints = new Metadata();
        hints.set(HttpHeaders.CONTENT_TYPE, contentType);
        if (!contentType.toLowerCase(Locale.ROOT).contains("html")) {
            // The detector sees only the start of a file, which in JSON, XML and source code is often plain ASCII.
            hints.set(TikaCoreProperties.CONTENT_TYPE_HINT, "text/plain; charset=UTF-8");
        }
        try (Reader reader = new AutoDetectReader(new ByteArrayInputStream(body), hints, DETECTOR)) {
            StringWriter text = new StringWriter(body.length);
            reader.transferTo(text);
            return text.toString();
        } catch (IOException | TikaException e) {
            throw new FetchException(Reason.ERROR, "The page's bytes are not text in any known encoding.", e);
        }
    }
}
