package io.fetchcache.backend.redis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** A network in front of a server, which a test can make slow or make lose everything. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private volatile boolean dropping;
    private volatile Duration perMebibyte = Duration.ZERO;

    Relay(int serverPort) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                    threads.execute(() -> pump(client, server));
                    threads.execute(() -> pump(server, client));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    String url() {
        return "redis://127.0.0.1:" + listener.getLocalPort();
    }

    void dropBytes() {
        dropping = true;
    }

    void passBytes() {
        dropping = false;
    }

    void takePerMebibyte(Duration time) {
        perMebibyte = time;
    }

    private void pump(Socket from, Socket to) {
        sockets.add(from);
        byte[] buffer = new byte[64 << 10];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
                LockSupport.parkNanos((perMebibyte.toNanos() * size) >> 20);
                if (!dropping) {
                    to.getOutputStream().write(buffer, 0, size);
                }
            }
        } catch (IOException closed) {
            // One end hung up, and now the other is told.
        }
    }

    @Override
    public void close() {
        try (listener) {
            for (Socket socket : sockets) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.shutdownNow();
    }
}
