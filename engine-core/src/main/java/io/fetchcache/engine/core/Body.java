package io.fetchcache.engine.core;

import io.fetchcache.support.Permit;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.function.Consumer;
import okio.Buffer;
import okio.Okio;
import okio.Source;
import okio.Timeout;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The decoded bytes of one reply, kept on the heap or in a temporary file as the {@link BodyStore} decides. Any thread
 * may close it, also while it is being downloaded or read.
 */
final class Body implements Permit {
    private static final Logger LOG = LoggerFactory.getLogger(Body.class);
    private static final long STEP = 64 * 1024;

    private final BodyStore store;
    private final Buffer onHeap = new Buffer();
    private final Consumer<Buffer> observer;
    private @Nullable FileChannel file;
    private long size;
    private boolean closed;

    /** An empty body. {@code observer} sees each part as it arrives, and must not consume it. */
    Body(BodyStore store, Consumer<Buffer> observer) {
        this.store = store;
        this.observer = observer;
    }

    /**
     * Reads until {@code source} ends or the body is larger than {@code limit}, and says whether it ended.
     *
     * @throws FetchException if there is no room for the body, in memory or on disk
     */
    boolean fill(Source source, long limit) throws IOException {
        Buffer chunk = new Buffer();
        while (source.read(chunk, STEP) >= 0) {
            if (size() + chunk.size() > limit) {
                return false;
            }
            append(chunk);
        }
        return true;
    }

    synchronized long size() {
        return size;
    }

    /** A copy of the whole body. */
    byte[] bytes() {
        return firstBytes(Long.MAX_VALUE);
    }

    /** A copy of the body's first {@code max} bytes, or of all of a shorter one. */
    byte[] firstBytes(long max) {
        byte[] copy = new byte[Math.toIntExact(Math.min(max, size()))];
        try (InputStream in = stream()) {
            in.readNBytes(copy, 0, copy.length);
            return copy;
        } catch (IOException e) {
            throw Failures.noRoomOnDisk(e);
        }
    }

    /** The body from its start. A body in a file is not loaded onto the heap. */
    synchronized InputStream stream() {
        requireOpen();
        return file == null
                ? onHeap.copy().inputStream()
                : Okio.buffer(new FileSource(file, size)).inputStream();
    }

    private void append(Buffer chunk) {
        long freed;
        synchronized (this) {
            requireOpen();
            long count = chunk.size();
            store.add(count);
            observer.accept(chunk);
            try {
                write(chunk);
            } catch (IOException e) {
                // The earlier parts stay readable, since an error reply is used even if its body is incomplete.
                store.remove(count);
                throw Failures.noRoomOnDisk(e);
            }
            size += count;
            freed = file == null ? 0 : clearHeap();
        }
        releaseHeap(freed);
    }

    private void write(Buffer chunk) throws IOException {
        if (file != null) {
            chunk.writeTo(Channels.newOutputStream(file));
        } else if (store.tryKeepOnHeap(chunk.size(), size + chunk.size())) {
            onHeap.writeAll(chunk);
        } else {
            file = newFileWith(chunk);
        }
    }

    /** A file that holds what is on the heap, and then {@code chunk}. */
    private FileChannel newFileWith(Buffer chunk) throws IOException {
        FileChannel created = store.newFile();
        try {
            onHeap.copyTo(Channels.newOutputStream(created));
            chunk.writeTo(Channels.newOutputStream(created));
            return created;
        } catch (IOException e) {
            created.close();
            throw e;
        }
    }

    @Override
    public void close() {
        long freed;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            store.remove(size);
            freed = clearHeap();
            try {
                if (file != null) {
                    file.close();
                }
            } catch (IOException e) {
                LOG.warn("A temporary file could not be closed.", e);
            }
        }
        releaseHeap(freed);
    }

    private long clearHeap() {
        long bytes = onHeap.size();
        onHeap.clear();
        return bytes;
    }

    /** Call it outside the lock, because it may start work that was waiting for the memory. */
    private void releaseHeap(long bytes) {
        if (bytes > 0) {
            store.releaseHeap(bytes);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the body was released when its reader returned");
        }
    }

    /** Reads a file's first {@code size} bytes at a position of its own, and leaves the file open for other readers. */
    private static final class FileSource implements Source {
        private final FileChannel file;
        private final long size;
        private long position;

        FileSource(FileChannel file, long size) {
            this.file = file;
            this.size = size;
        }

        @Override
        public long read(Buffer sink, long max) throws IOException {
            if (position == size) {
                return -1;
            }
            long count = file.transferTo(position, Math.min(max, size - position), sink);
            if (count == 0) {
                throw new EOFException("the temporary file is shorter than its body");
            }
            position += count;
            return count;
        }

        @Override
        public Timeout timeout() {
            return Timeout.NONE;
        }

        @Override
        public void close() {}
    }
}
