package io.fetchcache.engine.page;

import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import okhttp3.HttpUrl;

/** What a body turned out to be, if it was not a wall or of a type that cannot be read. */
sealed interface Reading {

    record Content(HtmlToMarkdown.Page page, Format format) implements Reading {

        /** The document for a caller who asked for {@code url}, when {@code reached} answered. */
        Document toDocument(String url, HttpUrl reached, int status) {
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
            return new Document(Text.of(lead + page.markdown()), Metadata.copyOf(metadata), CacheHints.NONE);
        }
    }

    /** A page that only sends its reader on to {@code target}, which is absolute. */
    record Forward(String target) implements Reading {}

    /** A page with nothing to read, though a browser might find something. */
    record Shell(FetchException failure) implements Reading {}
}
