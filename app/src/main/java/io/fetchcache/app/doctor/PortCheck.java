package io.fetchcache.app.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.app.doctor.Finding.Verdict;
import io.fetchcache.app.server.Binding;
import io.fetchcache.app.settings.ListenAddress;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Optional;

/** Tries whether a server could listen on an address. */
final class PortCheck {
    private static final int TIMEOUT_MILLIS = 1000;

    private PortCheck() {}

    /** A port that fetchcache itself holds is only a warning, since people run the doctor beside a running server. */
    static Optional<Finding> trouble(Binding binding) {
        try {
            binding.open().close();
            return Optional.empty();
        } catch (IOException refusal) {
            return Optional.of(
                    isInUse(refusal) && answersAsFetchcache(binding.address())
                            ? new Finding(
                                    Verdict.WARN,
                                    "port",
                                    binding.address() + " is in use, by what seems to be a running fetchcache.",
                                    "To start another, change " + binding.setting() + ".")
                            : new Finding(Verdict.FAIL, "port", String.valueOf(refusal.getMessage())));
        }
    }

    /** Any other refusal may mean that the address is not this machine's, and then it must not be contacted. */
    private static boolean isInUse(IOException refusal) {
        return String.valueOf(refusal.getMessage()).contains("already in use");
    }

    private static boolean answersAsFetchcache(ListenAddress address) {
        ListenAddress own = address.host().isEmpty() ? new ListenAddress("localhost", address.port()) : address;
        try {
            HttpURLConnection health = (HttpURLConnection)
                    URI.create("http://" + own + "/livez").toURL().openConnection(Proxy.NO_PROXY);
            health.setInstanceFollowRedirects(false);
            health.setConnectTimeout(TIMEOUT_MILLIS);
            health.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream body = health.getInputStream()) {
                return new String(body.readNBytes(100), UTF_8).equals("{\"status\":\"alive\"}");
            }
        } catch (IOException | IllegalArgumentException somethingElse) {
            return false;
        }
    }
}
