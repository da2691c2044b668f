package io.fetchcache.engine.core.address;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The addresses that are not on the public internet, after IANA's special-purpose registries. */
final class AddressKinds {
    private record Kind(String name, List<Cidr> ranges) {
        Kind(String name, String... ranges) {
            this(name, Stream.of(ranges).map(Cidr::of).toList());
        }
    }

    /** An IPv6 range whose addresses lead to the IPv4 address at {@code offset} within them. */
    private record Wrapper(Cidr range, int offset) {}

    // The first match names the kind.
    private static final List<Kind> KINDS = List.of(
            new Kind("a loopback", "127.0.0.0/8", "::1"),
            new Kind("an unspecified", "0.0.0.0/8", "::"),
            new Kind("a cloud metadata", "169.254.169.254", "100.100.100.200", "168.63.129.16", "fd00:ec2::254"),
            new Kind("a private", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "fec0::/10"),
            new Kind("a link-local", "169.254.0.0/16", "fe80::/10"),
            new Kind("a carrier-grade NAT", "100.64.0.0/10"),
            new Kind("a multicast", "224.0.0.0/4", "ff00::/8"),
            new Kind("a reserved", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4"),
            // Teredo, and all of IPv6 outside global unicast.
            new Kind("a reserved", "2001::/32", "::/3", "4000::/2", "8000::/1"));

    private static final List<Wrapper> WRAPPERS =
            List.of(new Wrapper(Cidr.of("64:ff9b::/96"), 12), new Wrapper(Cidr.of("2002::/16"), 2));

    private AddressKinds() {}

    /** The IPv4 address behind an IPv4-mapped, NAT64 or 6to4 one, and otherwise the address itself. */
    static InetAddress destination(InetAddress address) {
        byte[] bytes = address.getAddress();
        for (Wrapper wrapper : WRAPPERS) {
            if (wrapper.range().contains(address)) {
                return IpLiterals.of(Arrays.copyOfRange(bytes, wrapper.offset(), wrapper.offset() + 4));
            }
        }
        // Rebuilding an address from its bytes is what turns an IPv4-mapped one into IPv4.
        return IpLiterals.of(bytes);
    }

    /** What sets {@code address} apart, such as "a loopback", or nothing if it is public. */
    static Optional<String> of(InetAddress address) {
        return KINDS.stream()
                .filter(kind -> kind.ranges().stream().anyMatch(range -> range.contains(address)))
                .map(Kind::name)
                .findFirst();
    }
}
