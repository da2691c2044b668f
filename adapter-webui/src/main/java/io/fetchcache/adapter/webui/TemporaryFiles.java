package io.fetchcache.adapter.webui;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Moves pages off the heap, into files that have no name and together stay within a bound. Thread-safe. */
final class TemporaryFiles {
    /** The JDK copies what it writes into a native buffer of that size, and keeps the buffer for the thread. */
    private static final int MAX_WRITE_BYTES = 64 * 1024;

    private static final Cleaner CLEANER = Cleaner.create();

    private final long maxBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    TemporaryFiles(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /**
     * A view of a file that holds {@code parts}. The file takes up space, and counts toward the bound, until the view
     * is garbage collected.
     *
     * @throws IOException if the file would pass the bound, or cannot be written
     */
    ByteBuffer write(List<ByteBuffer> parts) throws IOException {
        long bytes = parts.stream().mapToLong(ByteBuffer::remaining).sum();
        Runnable release = () -> usedBytes.addAndGet(-bytes);
        try {
            if (usedBytes.addAndGet(bytes) > maxBytes) {
                throw new IOException("Temporary files may hold " + maxBytes + " bytes in all.");
            }
            ByteBuffer view = mappedCopyOf(parts);
            CLEANER.register(view, release);
            return view;
        } catch (IOException e) {
            release.run();
            throw e;
        }
    }

    private static ByteBuffer mappedCopyOf(List<ByteBuffer> parts) throws IOException {
        try (FileChannel file =
                FileChannel.open(Files.createTempFile("fetchcache-", ".json"), READ, WRITE, DELETE_ON_CLOSE)) {
            for (ByteBuffer part : parts) {
                for (int at = part.position(); at < part.limit(); ) {
                    at += file.write(part.slice(at, Math.min(MAX_WRITE_BYTES, part.limit() - at)));
                }
            }
            return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
        }
    }
}
