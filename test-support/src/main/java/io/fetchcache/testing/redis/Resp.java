package io.fetchcache.testing.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fetchcache.testing.Eventually;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Just enough of a client to set a server up and look inside, independent of the one under test. */
final class Resp {
    private Resp() {}

    /** Sends the commands on one connection, and gives the last reply: arrays flattened, and a byte to a character. */
    static List<String> ask(int port, List<List<String>> commands) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
            InputStream in = new BufferedInputStream(socket.getInputStream());
            List<String> reply = new ArrayList<>();
            for (List<String> command : commands) {
                StringBuilder request = new StringBuilder("*" + command.size() + "\r\n");
                command.forEach(word -> request.append("$" + word.length() + "\r\n" + word + "\r\n"));
                socket.getOutputStream().write(request.toString().getBytes(ISO_8859_1));
                reply.clear();
                read(in, reply);
            }
            return reply;
        }
    }

    private static void read(InputStream in, List<String> into) throws IOException {
        String line = line(in);
        String rest = line.substring(1);
        switch (line.charAt(0)) {
            case '-' -> throw new IllegalStateException(rest);
            case '*' -> {
                for (int left = Integer.parseInt(rest); left > 0; left--) {
                    read(in, into);
                }
            }
            case '$' -> {
                if (!rest.equals("-1")) {
                    into.add(new String(in.readNBytes(Integer.parseInt(rest)), ISO_8859_1));
                    line(in);
                }
            }
            default -> into.add(rest);
        }
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.substring(0, line.length() - 1);
    }
}
