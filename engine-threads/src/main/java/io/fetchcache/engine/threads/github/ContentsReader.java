package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.support.Futures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import okio.ByteString;
import tools.jackson.databind.JsonNode;

/** Reads a file or a folder. Files come from the raw host where they can, because that costs no API call. */
record ContentsReader(GitHubSession github, GitHubUrl url) {
    /** How many slashes in a branch's name are tried. The URL does not say where the name ends and the path begins. */
    private static final int MAX_REF_SEGMENTS = 4;

    CompletableFuture<Rendition> read() {
        if (url.page() == GitHubUrl.Page.FOLDER) {
            return fromApi(1);
        }
        return Futures.then(github.publicFile(rawPath()), bytes -> {
            if (bytes.isPresent()) {
                return completedFuture(file(bytes.get()));
            }
            // It may still be a folder, or a private file that the operator shares. Without a token, calls are too
            // scarce to spend on a name that has an extension.
            return github.hasToken() || name().lastIndexOf('.') <= 0
                    ? fromApi(1)
                    : failedFuture(GitHubSession.notFound());
        });
    }

    private CompletableFuture<Rendition> fromApi(int refSegments) {
        List<String> segments = List.of(url.id().split("/", -1));
        if (refSegments > Math.min(segments.size(), MAX_REF_SEGMENTS)) {
            return failedFuture(GitHubSession.notFound());
        }
        String ref = String.join("/", segments.subList(0, refSegments));
        String folder = segments.stream()
                .skip(refSegments)
                .map(segment -> "/" + segment)
                .collect(Collectors.joining());
        String query = "?ref=" + ref.replace("+", "%2B").replace("&", "%26");
        String path = url.api("/contents" + folder + query);
        return Futures.then(github.find(path), found -> {
            if (found.isEmpty()) {
                return fromApi(refSegments + 1);
            }
            JsonNode reply = found.get();
            if (reply.isArray()) {
                return Futures.map(readme(reply), readme -> new FolderRendition(url, path(), reply, readme));
            }
            if (!Json.text(reply, "type").equals("file")) {
                throw new FetchException(
                        Reason.BAD_RESPONSE, "That is a submodule or a link, not a file. Fetch what it points to.");
            }
            return Json.text(reply, "encoding").equals("base64")
                    ? completedFuture(file(TextFile.bytesIn(reply)))
                    : Futures.map(github.largeFile(path), this::file);
        });
    }

    /** The README that the site shows under a public folder. */
    private CompletableFuture<Optional<TextFile>> readme(JsonNode entries) {
        return entries.valueStream()
                .map(entry -> Json.text(entry, "name"))
                .filter(name -> name.matches("(?i)readme(\\.(md|markdown|rst|txt))?"))
                .findFirst()
                .map(name -> Futures.map(
                        github.publicFile(rawPath() + "/" + name),
                        bytes -> bytes.map(found -> new TextFile(name, found.utf8()))))
                .orElseGet(() -> completedFuture(Optional.empty()));
    }

    private Rendition file(ByteString bytes) {
        return new FileRendition(
                url.repository(),
                path(),
                TextFile.of(name(), bytes)
                        .orElseThrow(() -> new FetchException(
                                Reason.ERROR,
                                "This file is not UTF-8 text. If it is public and a PDF, an office document or other text, fetch"
                                        + " https://raw.githubusercontent.com" + rawPath()
                                        + " to have it converted.")));
    }

    private String rawPath() {
        return "/" + url.repository() + "/" + url.id();
    }

    /** The ref and the path, as people write them. */
    private String path() {
        return Lines.joined(
                String.join("/", HttpUrl.get(GitHubUrl.SITE + "/" + url.id()).pathSegments()));
    }

    private String name() {
        return path().substring(path().lastIndexOf('/') + 1);
    }
}
