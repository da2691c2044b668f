package io.fetchcache.convert.office;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.ConversionBudget;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** A zip file in memory. Only the entries that are asked for are unpacked, and all of them together are bounded. */
final class Archive implements Closeable {
    private static final long MAX_UNPACKED_BYTES = 256 << 20;
    /** The XML parser holds a whole tag, comment or text before it reports it, so this bounds what it can hold. */
    private static final long MAX_TOKEN_BYTES = 4 << 20;

    private static final int BYTES_PER_ENTRY = 600;
    /** A growing buffer holds its text up to twice, at two bytes a character. */
    private static final int BYTES_PER_CHAR = 4;

    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private final ZipFile zip;
    private final ConversionBudget budget;
    private long unpackedBytes;

    Archive(byte[] file, ConversionBudget budget) throws IOException {
        this.budget = budget;
        budget.allocate(countEntries(file) * BYTES_PER_ENTRY, "zip entries");
        zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(file))
                .setIgnoreLocalFileHeader(true)
                .get();
    }

    /** The path that {@code reference} leads to from the entry at {@code base}. Both formats write them as URLs. */
    static String resolve(String base, String reference) {
        String path = reference.startsWith("/") ? reference : base.substring(0, base.lastIndexOf('/') + 1) + reference;
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                segments.pollLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return String.join("/", segments);
    }

    boolean has(String path) {
        return entry(path) != null;
    }

    /** The root element of an entry, or {@link XmlElement#EMPTY} if there is no such entry. */
    XmlElement xml(String path) {
        return xml(path, element -> false);
    }

    /**
     * Like {@link #xml(String)}, for an entry that may be too large to hold as a tree.
     *
     * @param consumer sees each element when it is complete, and returns true to have it left out of the tree
     */
    XmlElement xml(String path, Predicate<XmlElement> consumer) {
        if (!has(path)) {
            return XmlElement.EMPTY;
        }
        try (EntryStream in = open(path)) {
            return XmlParser.parse(in, path, budget, in::startToken, consumer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of an entry, in the encoding that its byte order mark or XML declaration names. */
    String text(String path) {
        try (EntryStream in = open(path);
                Reader reader = XmlStreamReader.builder().setInputStream(in).get()) {
            StringBuilder text = new StringBuilder();
            char[] chunk = new char[8192];
            for (int count = reader.read(chunk); count >= 0; count = reader.read(chunk)) {
                in.startToken();
                budget.allocate((long) BYTES_PER_CHAR * count, "chapters");
                text.append(chunk, 0, count);
            }
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private EntryStream open(String path) throws IOException {
        ZipArchiveEntry entry = entry(path);
        if (entry == null) {
            throw new IOException("no entry " + path);
        }
        // An honest size allows a refusal before any work. A false one is caught as the bytes come.
        requireWithinLimit(unpackedBytes + entry.getSize());
        return new EntryStream(zip.getInputStream(entry));
    }

    private @Nullable ZipArchiveEntry entry(String path) {
        ZipArchiveEntry entry = zip.getEntry(path);
        return entry != null ? entry : zip.getEntry(ESCAPES.matcher(path).replaceAll(Archive::unescape));
    }

    private static String unescape(MatchResult escapes) {
        return Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8));
    }

    private void requireWithinLimit(long bytes) {
        budget.requireAtMost(bytes, MAX_UNPACKED_BYTES, "bytes once unpacked");
    }

    /** The zip library lists every entry as it opens the file, so they are counted first, by their signature. */
    private static long countEntries(byte[] file) {
        long count = 0;
        for (int i = 0; i + 3 < file.length; i++) {
            if (file[i] == 'P' && file[i + 1] == 'K' && file[i + 2] == 1 && file[i + 3] == 2) {
                count++;
            }
        }
        return count;
    }

    private final class EntryStream extends ProxyInputStream {
        private long tokenBytes;

        EntryStream(InputStream inflated) {
            super(inflated);
        }

        void startToken() {
            tokenBytes = 0;
        }

        @Override
        protected void afterRead(int count) {
            unpackedBytes += Math.max(0, count);
            tokenBytes += Math.max(0, count);
            requireWithinLimit(unpackedBytes);
            budget.requireAtMost(tokenBytes, MAX_TOKEN_BYTES, "bytes for one XML tag");
            budget.checkpoint();
        }
    }
}
