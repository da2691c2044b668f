package io.fetchcache.testing.redis;

import io.fetchcache.testing.SelfSigned;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/**
 * A server that also speaks TLS, with a new self-signed certificate for the address 127.0.0.1 alone.
 *
 * @param certificate a PEM file, for a client to trust
 */
public record RedisTls(RedisServer server, int port, Path certificate) implements AutoCloseable {

    /** Starts the server, and puts the certificate in {@code folder}. */
    public static RedisTls start(Path folder) {
        try {
            KeyStore keys = SelfSigned.generate(folder.resolve("keys.p12"), "ip:127.0.0.1");
            String certificate =
                    pem("CERTIFICATE", keys.getCertificate(SelfSigned.ALIAS).getEncoded());
            String key = pem(
                    "PRIVATE KEY",
                    keys.getKey(SelfSigned.ALIAS, SelfSigned.PASSWORD.toCharArray())
                            .getEncoded());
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

    private static String pem(String label, byte[] der) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
    }
}
