package io.fetchcache.engine.core.address;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Reads IP addresses out of host names, without ever asking DNS. */
public final class IpLiterals {
    private static final long TOO_LARGE = 1L << 32;

    private IpLiterals() {}

    /** {@code url} with an IPv4 host such as {@code 0x7f.1} in dotted decimal, so that all who read it agree. */
    public static HttpUrl canonical(HttpUrl url) {
        return ipv4(url.host())
                .map(InetAddress::getHostAddress)
                .filter(dotted -> !dotted.equals(url.host()))
                .map(dotted -> url.newBuilder().host(dotted).build())
                .orElse(url);
    }

    /** The address that {@code host} spells, in any form that a browser accepts. IPv6 comes without brackets. */
    static Optional<InetAddress> parse(String host) {
        if (host.indexOf(':') < 0) {
            return ipv4(host);
        }
        try {
            // The brackets make the JDK refuse what is not a literal instead of looking it up.
            return Optional.of(InetAddress.getByName("[" + host + "]"));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    static InetAddress of(byte[] address) {
        try {
            return InetAddress.getByAddress(address);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("an address has 4 or 16 bytes", e);
        }
    }

    /** One to four numbers, of which the last fills the bytes that are left. */
    private static Optional<InetAddress> ipv4(String host) {
        if (host.isEmpty() || host.charAt(0) < '0' || host.charAt(0) > '9') {
            return Optional.empty();
        }
        String[] parts = withoutFinalDot(host).split("\\.", -1);
        if (parts.length > 4) {
            return Optional.empty();
        }
        long address = 0;
        for (int i = 0; i < parts.length; i++) {
            int bits = i < parts.length - 1 ? 8 : 32 - 8 * i;
            long part = number(parts[i]);
            if (part >= 1L << bits) {
                return Optional.empty();
            }
            address = address << bits | part;
        }
        return Optional.of(of(ByteBuffer.allocate(4).putInt((int) address).array()));
    }

    static String withoutFinalDot(String host) {
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }

    private static long number(String text) {
        int radix = text.startsWith("0x") ? 16 : text.startsWith("0") ? 8 : 10;
        long value = text.isEmpty() ? TOO_LARGE : 0;
        for (int i = radix == 16 ? 2 : 0; i < text.length() && value < TOO_LARGE; i++) {
            int digit = Character.digit(text.charAt(i), radix);
            value = digit < 0 ? TOO_LARGE : value * radix + digit;
        }
        return value;
    }
}
