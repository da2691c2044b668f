package io.fetchcache.bench.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.bench.agents.Result;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Replica;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.json.JsonMapper;

/** A REST caller on a bare socket, who reads when it likes. */
final class Reader implements AutoCloseable {
    private static final int CHUNK = 64 * 1024;

    private final Socket socket = new Socket();
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();

    /** Sends the request. */
    Reader(Replica replica, String url) {
        try {
            socket.setReceiveBufferSize(CHUNK);
            socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), replica.port()));
            String request = "GET /v1/fetch?url=" + url + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(US_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads as far as the reply's status, and returns that. */
    int awaitStatus() {
        read("HTTP/1.1 ".length());
        read(3);
        return Integer.parseInt(received.toString(US_ASCII).substring("HTTP/1.1 ".length()));
    }

    /** Reads to the end, pausing after each 64 KiB. It throws if the reply was cut short. */
    Result readAll(Duration pause) {
        while (read(CHUNK) == CHUNK) {
            LockSupport.parkNanos(pause.toNanos());
        }
        String reply = received.toString(UTF_8);
        return Transport.ofRest(JsonMapper.shared().readTree(reply.substring(reply.indexOf("\r\n\r\n"))));
    }

    private int read(int most) {
        try {
            byte[] bytes = socket.getInputStream().readNBytes(most);
            received.writeBytes(bytes);
            return bytes.length;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
