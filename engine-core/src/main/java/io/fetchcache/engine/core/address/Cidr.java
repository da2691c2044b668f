package io.fetchcache.engine.core.address;

import io.fetchcache.domain.FetchException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of IP addresses. */
record Cidr(InetAddress base, int prefixBits) {
    private static final Pattern FORM = Pattern.compile(
            "(?:((?:(?:0|[1-9]\\d{0,2})\\.){3}(?:0|[1-9]\\d{0,2}))|\\[?([\\p{XDigit}.]*:[\\p{XDigit}:.]*)]?)(?:/(\\d{1,3}))?");

    /** Reads {@code 10.0.0.0/8}, {@code fd00::/8} or a single address. */
    static Optional<Cidr> parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            return Optional.empty();
        }
        return IpLiterals.parse(form.group(1) != null ? form.group(1) : form.group(2))
                .flatMap(base -> {
                    int width = base.getAddress().length * 8;
                    int bits = form.group(3) == null ? width : Integer.parseInt(form.group(3));
                    return bits <= width ? Optional.of(new Cidr(base, bits)) : Optional.empty();
                });
    }

    static Cidr of(String text) {
        return parse(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        FetchException.quote(text) + " is not an address range such as 10.0.0.0/8 or fd00::/8"));
    }

    boolean contains(InetAddress address) {
        byte[] ours = base.getAddress();
        byte[] theirs = address.getAddress();
        int hostBits = ours.length * 8 - prefixBits;
        return ours.length == theirs.length
                && new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength() <= hostBits;
    }

    @Override
    public String toString() {
        return base.getHostAddress() + "/" + prefixBits;
    }
}
