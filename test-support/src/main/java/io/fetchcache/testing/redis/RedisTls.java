package io.fetchcache.testing.redis;

import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.SelfSigned;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/**
 * A server that also speaks TLS, with a new self-signed certificate.
 *
 * @param certificate a PEM file, for a client to trust
 */
public record RedisTls(RedisServer server, int port, Path certificate) implements AutoCloseable {

    /** Starts a server whose certificate, which goes in {@code folder}, is for the address 127.0.0.1 alone. */
    public static RedisTls start(Path folder) {
        return start(folder, "ip:127.0.0.1");
    }

    /** Starts a Cluster of one node that announces the address 127.0.0.1, with a certificate for {@code host} alone. */
    public static RedisTls startCluster(Path folder, String host) {
        RedisTls node = start(
                folder,
                "dns:" + host,
                "cluster-enabled yes",
                "cluster-port " + Machine.CHOSEN.freePort(),
                "cluster-announce-ip 127.0.0.1",
                "tls-cluster yes");
        node.server.run("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
        Eventually.holds(
                "the Cluster is up", () -> node.server.run("CLUSTER", "INFO").contains("cluster_state:ok"));
        return node;
    }

    private static RedisTls start(Path folder, String name, String... configuration) {
        try {
            KeyStore keys = SelfSigned.generate(folder.resolve("keys.p12"), name);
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
                    "tls-ca-cert-file " + Machine.CHOSEN.newFile("authority.pem", certificate),
                    String.join("\n", configuration),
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
