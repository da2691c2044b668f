package io.fetchcache.testing.redis;

import io.fetchcache.testing.Product;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;

/**
 * A server that also speaks TLS, with a new self-signed certificate for the address 127.0.0.1 alone.
 *
 * @param certificate a PEM file, for a client to trust
 */
public record RedisTls(RedisServer server, int port, Path certificate) implements AutoCloseable {
    private static final String PASSWORD = "password";

    /** Starts the server, and puts the certificate in {@code folder}. */
    public static RedisTls start(Path folder) {
        try {
            KeyStore keys = generate(folder.resolve("keys.p12"));
            String certificate = pem("CERTIFICATE", keys.getCertificate("redis").getEncoded());
            String key = pem(
                    "PRIVATE KEY", keys.getKey("redis", PASSWORD.toCharArray()).getEncoded());
            int port = Machine.CHOSEN.freePort();
            RedisServer server = RedisServer.start(
                    "tls-port " + port,
                    "tls-auth-clients no",
                    "tls-cert-file " + Machine.CHOSEN.newFile("certificate.pem", certificate),
                    "tls-key-file " + Machine.CHOSEN.newFile("key.pem", key));
            return new RedisTls(server, port, Files.writeString(folder.resolve("certificate.pem"), certificate));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private static KeyStore generate(Path file) throws IOException, GeneralSecurityException {
        ProcessBuilder keytool = new ProcessBuilder(
                Product.JAVA.resolveSibling("keytool").toString(),
                "-keystore",
                file.toString(),
                "-storepass",
                PASSWORD);
        keytool.command()
                .addAll(List.of("-genkeypair -alias redis -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
        Product.Result result = Product.run(keytool, new byte[0]);
        if (result.exitCode() != 0) {
            throw new AssertionError("keytool failed: " + result);
        }
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }

    private static String pem(String label, byte[] der) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
    }
}
