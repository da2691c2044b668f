package io.fetchcache.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * What a command has of the world outside.
 *
 * @param out bytes, so that the locale cannot change them and a failed write is seen
 */
public record Shell(Map<String, String> environment, InputStream in, OutputStream out, PrintWriter err) {

    public static Shell ofThisProcess() {
        return new Shell(
                System.getenv(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintWriter(System.err, true, UTF_8));
    }
}
