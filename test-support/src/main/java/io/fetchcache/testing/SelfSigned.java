package io.fetchcache.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;

/** Makes keys for servers that speak TLS. */
public final class SelfSigned {
    public static final String ALIAS = "test";
    public static final String PASSWORD = "password";

    private SelfSigned() {}

    /**
     * Writes a key store with a new key and its certificate.
     *
     * @param name the one that the certificate is good for, such as {@code ip:127.0.0.1} or {@code dns:docs.example}
     */
    public static KeyStore generate(Path file, String name) throws IOException, GeneralSecurityException {
        ProcessBuilder keytool =
                new ProcessBuilder(Product.JAVA.resolveSibling("keytool").toString(), "-genkeypair");
        keytool.command().addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD, "-alias", ALIAS));
        keytool.command().addAll(List.of("-keyalg", "EC", "-dname", "CN=test", "-ext", "san=" + name));
        Product.Result result = Product.run(keytool, new byte[0]);
        if (result.exitCode() != 0) {
            throw new AssertionError("keytool failed: " + result);
        }
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }
}
