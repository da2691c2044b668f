package io.fetchcache.engine.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * The first line and the headers of an HTTP/1.1 message that passes a {@link GuardedProxy}.
 *
 * <p>A browser reuses a connection to its proxy for any host. Each plain request and reply is therefore marked as the
 * last on its connection, so that the next request is checked and routed afresh.
 */
record HttpHead(String firstLine, List<String> headers) {
    private static final int MAX_BYTES = 256 << 10;
    private static final Pattern HOP_HEADER = Pattern.compile("(?i)((proxy-)?connection|keep-alive):");

    /** Reads up to the empty line. An interim reply, such as 103 Early Hints, is skipped. */
    static HttpHead read(InputStream in) throws IOException {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (int count = 0, next = in.read(); next >= 0 && count < MAX_BYTES; count++, next = in.read()) {
            if (next != '\n') {
                line.append(next == '\r' ? "" : (char) next);
            } else if (!line.isEmpty()) {
                lines.add(line.toString());
                line.setLength(0);
            } else if (lines.isEmpty() || lines.get(0).matches("HTTP/\\S+ 1\\d\\d.*")) {
                lines.clear();
            } else {
                return new HttpHead(lines.get(0), lines.subList(1, lines.size()));
            }
        }
        throw new EOFException("no complete head");
    }

    /** Whether the request asks for a tunnel, as browsers do for HTTPS and for WebSockets. */
    boolean isTunnel() {
        return firstLine.startsWith("CONNECT ");
    }

    HttpUrl target() throws IOException {
        String[] words = firstLine.split(" ", -1);
        HttpUrl url = words.length == 3 ? HttpUrl.parse(isTunnel() ? "https://" + words[1] : words[1]) : null;
        if (url == null) {
            throw new IOException("not a proxy request");
        }
        return url;
    }

    byte[] forOrigin() {
        return write(firstLine.replaceFirst(" http://[^/]*", " "), List.of("Connection: close"));
    }

    byte[] forProxy(Optional<String> authorization) {
        List<String> added = new ArrayList<>(isTunnel() ? List.of() : List.of("Connection: close"));
        authorization.ifPresent(value -> added.add("Proxy-Authorization: " + value));
        return write(firstLine, added);
    }

    byte[] asLastReply() {
        return write(firstLine, List.of("Connection: close"));
    }

    private byte[] write(String start, List<String> added) {
        List<String> lines = new ArrayList<>(List.of(start));
        headers.stream()
                .filter(header -> !HOP_HEADER.matcher(header).lookingAt())
                .forEach(lines::add);
        lines.addAll(added);
        return (String.join("\r\n", lines) + "\r\n\r\n").getBytes(ISO_8859_1);
    }
}
