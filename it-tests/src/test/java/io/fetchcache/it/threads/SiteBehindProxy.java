package io.fetchcache.it.threads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A proxy on loopback that answers every tunnel itself, as an HTTPS site with one page. Nothing goes further. */
final class SiteBehindProxy implements AutoCloseable {
    private static final String PASSWORD = "for-tests";

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final SSLContext tls = SSLContext.getInstance("TLS");
    private final Path keyStore;
    private final Path hostsFile;
    private final String html;

    SiteBehindProxy(String host, String html, Path scratch) throws IOException, GeneralSecurityException {
        this.html = html;
        keyStore = scratch.resolve("site.p12");
        hostsFile = Files.writeString(scratch.resolve("hosts"), "127.0.0.1 localhost " + host + "\n");
        ProcessBuilder keytool = new ProcessBuilder(
                Product.JAVA.resolveSibling("keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=" + host,
                "-ext",
                "san=dns:" + host,
                "-keystore",
                keyStore.toString(),
                "-storepass",
                PASSWORD);
        assertThat(Product.run(keytool, new byte[0]).exitCode()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        tls.init(keys.getKeyManagers(), null, null);
        new Thread(this::serve, "site-behind-proxy").start();
    }

    /** {@code product} with this as its HTTPS proxy, trusting its certificate and asking no DNS server. */
    Product usedBy(Product product) {
        return product.with("HTTPS_PROXY", "http://127.0.0.1:" + listener.getLocalPort())
                .withJavaOptions(
                        "-Djdk.net.hosts.file=" + hostsFile,
                        "-Djavax.net.ssl.trustStore=" + keyStore,
                        "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
    }

    /** The first line of each request so far, and of the tunnel that it came through. */
    List<String> requests() {
        return requests;
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket tunnel = listener.accept()) {
                answer(tunnel, "HTTP/1.1 200 OK\r\n\r\n");
                try (Socket site = tls.getSocketFactory().createSocket(tunnel, null, true)) {
                    answer(
                            site,
                            "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\nContent-Length: "
                                    + html.getBytes(UTF_8).length + "\r\n\r\n" + html);
                }
            } catch (IOException failure) {
                requests.add(failure.toString());
            }
        }
    }

    private void answer(Socket socket, String reply) throws IOException {
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.endsWith(" HTTP/1.1"))
                .forEach(requests::add);
        socket.getOutputStream().write(reply.getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
