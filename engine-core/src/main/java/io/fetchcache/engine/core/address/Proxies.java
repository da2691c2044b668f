package io.fetchcache.engine.core.address;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Which proxy, if any, carries a URL, by the conventions of {@code HTTP_PROXY}, {@code HTTPS_PROXY} and {@code NO_PROXY}. Immutable. */
public final class Proxies {
    /** Everything goes direct. */
    public static final Proxies NONE = new Proxies(Optional.empty(), Optional.empty(), List.of());

    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d{1,5})");
    private static final int ANY_PORT = 0;
    private static final int SOCKS_PORT = 1080;

    /**
     * A proxy.
     *
     * @param authorization the value of {@code Proxy-Authorization}, if its URL had credentials
     */
    public record Server(Proxy proxy, Optional<String> authorization) {
        /** Leaves out the credentials. */
        @Override
        public String toString() {
            return proxy.toString();
        }
    }

    /** One entry of {@code NO_PROXY}: a range if it reads as one, and otherwise a domain with its subdomains. */
    private record Exemption(String domain, Optional<Cidr> range, int port) {
        boolean covers(HttpUrl url) {
            String host = IpLiterals.withoutFinalDot(url.host());
            boolean named = range.isPresent()
                    ? IpLiterals.parse(host).filter(range.get()::contains).isPresent()
                    : domain.isEmpty() || host.equals(domain) || host.endsWith("." + domain);
            return named && (port == ANY_PORT || port == url.port());
        }
    }

    private final Optional<Server> http;
    private final Optional<Server> https;
    private final List<Exemption> exemptions;

    private Proxies(Optional<Server> http, Optional<Server> https, List<Exemption> exemptions) {
        this.http = http;
        this.https = https;
        this.exemptions = exemptions;
    }

    /**
     * Reads the values of the three variables. Null or blank means unset.
     *
     * @throws IllegalArgumentException naming the variable that cannot be read, but not its value
     */
    public static Proxies of(@Nullable String httpProxy, @Nullable String httpsProxy, @Nullable String noProxy) {
        Optional<Server> http = server("HTTP_PROXY", httpProxy);
        Optional<Server> https = server("HTTPS_PROXY", httpsProxy);
        if (http.isEmpty() && https.isEmpty()) {
            return NONE;
        }
        // To a proxy, loopback is its own machine: never what the URL meant.
        String entries = "localhost,127.0.0.0/8,::1," + Objects.requireNonNullElse(noProxy, "");
        return new Proxies(
                http,
                https,
                Stream.of(entries.toLowerCase(Locale.ROOT).split("[,\\s]+"))
                        .map(Proxies::exemption)
                        .toList());
    }

    /** The proxy for {@code url}, or nothing if it goes direct. */
    public Optional<Server> serverFor(HttpUrl url) {
        return (url.isHttps() ? https : http)
                .filter(server -> exemptions.stream().noneMatch(entry -> entry.covers(url)));
    }

    private static Optional<Server> server(String variable, @Nullable String value) {
        if (value == null || value.isBlank()) {
            return Optional.empty();
        }
        String[] parts = value.strip().split("://", 2);
        String scheme = parts.length == 2 ? parts[0].toLowerCase(Locale.ROOT) : "http";
        String rest = parts[parts.length - 1];
        HttpUrl url = HttpUrl.parse("http://" + rest);
        boolean socks = scheme.equals("socks5") || scheme.equals("socks5h");
        if (url == null || !(scheme.equals("http") || (socks && url.username().isEmpty()))) {
            throw new IllegalArgumentException(
                    variable + " must be http://[user:password@]host:port or socks5://host:port");
        }
        int port = socks && !rest.contains(":" + url.port()) ? SOCKS_PORT : url.port();
        return Optional.of(new Server(
                new Proxy(
                        socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                        InetSocketAddress.createUnresolved(url.host(), port)),
                url.username().isEmpty()
                        ? Optional.empty()
                        : Optional.of(Credentials.basic(url.username(), url.password(), UTF_8))));
    }

    private static Exemption exemption(String entry) {
        Matcher withPort = HOST_AND_PORT.matcher(entry);
        boolean hasPort = withPort.matches();
        String host = hasPort ? withPort.group(1) : entry;
        return new Exemption(
                IpLiterals.withoutFinalDot(host.replaceFirst("^\\*?\\.|^\\*$", "")),
                Cidr.parse(host),
                hasPort ? Integer.parseInt(withPort.group(2)) : ANY_PORT);
    }
}
