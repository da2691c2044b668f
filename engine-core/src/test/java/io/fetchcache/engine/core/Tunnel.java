package io.fetchcache.engine.core;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A CONNECT and SOCKS5 proxy on loopback. It notes what it is asked for, and leads everything to one loopback port. */
final class Tunnel implements AutoCloseable {
    private static final int SOCKS5 = 5;

    /** The head of each CONNECT, or the {@code name:port} of each SOCKS request. */
    final List<String> asked = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int targetPort;

    Tunnel(int targetPort) throws IOException {
        this.targetPort = targetPort;
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                inBackground(() -> carry(client));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private void carry(Socket client) throws IOException {
        try (client;
                Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
            DataInputStream in = new DataInputStream(client.getInputStream());
            int first = in.read();
            if (first == SOCKS5) {
                in.skipNBytes(in.read());
                client.getOutputStream().write(new byte[] {SOCKS5, 0});
                in.skipNBytes(4);
                asked.add(new String(in.readNBytes(in.read()), US_ASCII) + ":" + in.readUnsignedShort());
                client.getOutputStream().write(new byte[] {SOCKS5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
            } else {
                StringBuilder head = new StringBuilder().append((char) first);
                while (head.indexOf("\r\n\r\n") < 0) {
                    head.append((char) in.readUnsignedByte());
                }
                asked.add(head.toString());
                RawServer.write(client, "HTTP/1.1 200 OK\r\n\r\n");
            }
            inBackground(() -> target.getInputStream().transferTo(client.getOutputStream()));
            in.transferTo(target.getOutputStream());
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private void inBackground(Work work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (IOException hungUp) {
                // Every connection ends so, and the listener too.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
