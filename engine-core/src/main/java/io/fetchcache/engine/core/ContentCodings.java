package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import okhttp3.Headers;
import okhttp3.brotli.Brotli;
import okhttp3.zstd.Zstd;
import okio.BufferedSource;
import okio.InflaterSource;
import okio.Okio;
import okio.Source;

/** The content codings that we ask for, and how each is undone. */
final class ContentCodings {
    /** Not zstd, whose decoder is native and does not load everywhere. It is still read if a server insists. */
    static final String ACCEPTED = "gzip, deflate, br";

    private static final int MAX_CODINGS = 2;
    private static final int CHUNK = 8192;

    /** Files in object stores often have a charset or a transfer coding here. Browsers read those as they are. */
    private static final Pattern NO_COMPRESSION = Pattern.compile(
            "|identity|none|binary|text|[78]bit|(aws-)?chunked|(utf-?|iso-8859-|windows-)\\d+|(us-)?ascii");

    private ContentCodings() {}

    /** The codings to undo, last applied first. */
    static List<String> of(Headers reply) {
        List<String> codings = new ArrayList<>();
        for (String label : String.join(",", reply.values("Content-Encoding")).split(",", -1)) {
            String coding = label.strip().toLowerCase(Locale.ROOT);
            if (!NO_COMPRESSION.matcher(coding).matches()) {
                codings.add(0, coding);
            }
        }
        if (codings.size() > MAX_CODINGS) {
            throw unreadable(String.join(", ", codings));
        }
        return codings;
    }

    static Source decoder(String coding, BufferedSource packed) throws IOException {
        return switch (coding) {
            case "gzip", "x-gzip" -> Okio.source(new GZIPInputStream(neverIdle(packed.inputStream()), CHUNK));
            case "deflate" -> new InflaterSource((Source) packed, new Inflater(!hasZlibHeader(packed)));
            case "br" -> Brotli.INSTANCE.decompress(packed);
            case "zstd" -> zstd(packed);
            default -> throw unreadable(coding);
        };
    }

    private static Source zstd(BufferedSource packed) {
        try {
            return Zstd.INSTANCE.decompress(packed);
        } catch (LinkageError noNativeLibrary) {
            throw unreadable("zstd");
        }
    }

    /** Servers send "deflate" both with and without the zlib wrapper that the name promises. */
    private static boolean hasZlibHeader(BufferedSource packed) throws IOException {
        int header = packed.peek().readShort() & 0xffff;
        return (header >> 8 & 0x0f) == 8 && header % 31 == 0;
    }

    /** The JDK takes "no bytes available yet" after a gzip member for the end, and would drop the members that follow. */
    private static InputStream neverIdle(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int available() {
                return 1;
            }
        };
    }

    private static FetchException unreadable(String coding) {
        return new FetchException(
                Reason.ERROR,
                "The page came in the content encoding " + FetchException.quote(coding)
                        + ", which cannot be read. Try another source.");
    }
}
