package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/** What came of converting a body: its content, or the reason why the fetch must go on. */
sealed interface ConversionResult {

    record Content(Conversion conversion) implements ConversionResult {

        /** The document for a caller who asked for {@code url}, when {@code reached} answered. */
        Document toDocument(String url, HttpUrl reached, int status) {
            Format format = conversion.format();
            DocumentProperties page = conversion.properties();
            HttpUrl asked =
                    HttpUrl.get(url).newBuilder().username("").password("").build();
            boolean moved =
                    !asked.host().equals(reached.host()) || !asked.encodedPath().equals(reached.encodedPath());
            // A line ahead of JSON would stop it from parsing.
            String lead =
                    moved && format == Format.MARKDOWN ? "> Redirected from " + asked + " to " + reached + "\n\n" : "";
            Map<String, String> metadata = new LinkedHashMap<>();
            metadata.put(Metadata.STATUS_CODE, Integer.toString(status));
            metadata.put(Metadata.CONTENT_TYPE, format.toString());
            if (moved) {
                metadata.put(PageEngine.FINAL_URL, reached.toString());
            }
            page.title().ifPresent(title -> metadata.put(Metadata.TITLE, title));
            page.author().ifPresent(author -> metadata.put(PageEngine.AUTHOR, author));
            page.date().ifPresent(date -> metadata.put(PageEngine.DATE, date));
            page.language().ifPresent(language -> metadata.put(PageEngine.LANGUAGE, language));
            conversion.notice().ifPresent(notice -> metadata.put(Metadata.NOTICE, notice));
            return new Document(Text.of(lead + conversion.text()), Metadata.copyOf(metadata), CacheHints.NONE)
                    .withAnchors(conversion.anchors().shifted(lead.length()));
        }
    }

    /** A page that only sends its reader on to {@code target}, which is absolute. */
    record Forward(String target) implements ConversionResult {}

    /**
     * A page with nothing to read, though a browser might find something.
     *
     * @param markdownUrl where the page says that it can be had as Markdown
     * @param properties what the page says about itself, which that Markdown may not
     */
    record Shell(FetchException failure, Optional<String> markdownUrl, DocumentProperties properties)
            implements ConversionResult {}
}
