package io.fetchcache.engine.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A loopback server that writes whatever bytes a test says, one request to a connection. */
final class RawServer implements AutoCloseable {
    interface Script {
        void run(Socket socket, String head) throws IOException, InterruptedException;
    }

    final List<String> heads = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    RawServer(Script script) throws IOException {
        Thread thread = new Thread(() -> {
            while (!listener.isClosed()) {
                try (Socket socket = listener.accept()) {
                    String head = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                            .lines()
                            .takeWhile(line -> !line.isEmpty())
                            .collect(Collectors.joining("\n"));
                    heads.add(head);
                    script.run(socket, head);
                } catch (IOException | UncheckedIOException | InterruptedException hungUp) {
                    // The loop's condition tells a closed listener from a client that left.
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    static RawServer replying(String reply) throws IOException {
        return new RawServer((socket, head) -> write(socket, reply));
    }

    static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    String url(String path) {
        return "http://127.0.0.1:" + listener.getLocalPort() + path;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
