package io.fetchcache.engine.core;

import io.fetchcache.support.Permit;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.function.Consumer;
import okio.Buffer;
import okio.Source;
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

    /** The whole body. Reading the buffer does not consume the body. */
    Buffer bytes() {
        return firstBytes(Long.MAX_VALUE);
    }

    /** The body's first {@code max} bytes, or all of a shorter one. */
    synchronized Buffer firstBytes(long max) {
        requireOpen();
        Buffer copy = new Buffer();
        long count = Math.min(max, size);
        try {
            if (file == null) {
                onHeap.copyTo(copy, 0, count);
            } else {
                copy.readFrom(Channels.newInputStream(file.position(0)), count);
            }
            return copy;
        } catch (IOException e) {
            throw Failures.noRoomOnDisk(e);
        }
    }

    private synchronized void append(Buffer chunk) {
        requireOpen();
        store.add(chunk.size());
        size += chunk.size();
        observer.accept(chunk);
        if (file == null && store.tryKeepOnHeap(chunk.size(), size)) {
            onHeap.write(chunk, chunk.size());
            return;
        }
        try {
            if (file == null) {
                file = store.newFile();
                onHeap.copyTo(Channels.newOutputStream(file));
                releaseHeap();
            }
            chunk.writeTo(Channels.newOutputStream(file));
        } catch (IOException e) {
            close();
            throw Failures.noRoomOnDisk(e);
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        store.remove(size);
        releaseHeap();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            LOG.warn("A temporary file could not be closed.", e);
        }
    }

    private void releaseHeap() {
        long bytes = onHeap.size();
        onHeap.clear();
        store.releaseHeap(bytes);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the body was released when its reader returned");
        }
    }
}
