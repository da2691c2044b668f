package io.fetchcache.engine.core.address;

import io.fetchcache.domain.FetchException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import javax.net.SocketFactory;
import okhttp3.Dns;
import okhttp3.HttpUrl;

/**
 * Keeps callers' URLs away from this machine and its network. Immutable.
 *
 * <p>A refusal is an {@code invalid_request} that names the kind of address and how to allow it.
 */
public final class AddressGuard {
    /** Refuses every address that is not on the public internet. */
    public static final AddressGuard PUBLIC_ONLY = new AddressGuard(true, List.of());

    /** Refuses nothing. */
    public static final AddressGuard OFF = new AddressGuard(false, List.of());

    private final boolean on;
    private final List<Cidr> allowed;

    private AddressGuard(boolean on, List<Cidr> allowed) {
        this.on = on;
        this.allowed = allowed;
    }

    /**
     * Like {@link #PUBLIC_ONLY}, but for {@code ranges}: each one such as {@code 10.1.0.0/16}, or a single address.
     *
     * @throws IllegalArgumentException quoting a range that cannot be read
     */
    public static AddressGuard allowing(List<String> ranges) {
        return new AddressGuard(true, ranges.stream().map(Cidr::of).toList());
    }

    /**
     * Checks what can be told from a URL alone: an IP address in any spelling. Does no I/O.
     *
     * @throws FetchException if the address is refused
     */
    public void checkLiteral(HttpUrl url) {
        IpLiterals.parse(url.host()).ifPresent(address -> check(url.host(), address));
    }

    /**
     * Checks a URL that someone else will connect to, by every address that {@code dns} gives for it. It blocks for
     * the look-up. A name that is unknown here passes, since a proxy may be alone in knowing it.
     *
     * @throws FetchException if an address is refused
     */
    public void checkResolved(HttpUrl url, Dns dns) {
        if (on) {
            addressesOf(url.host(), dns).forEach(address -> check(url.host(), address));
        }
    }

    /**
     * Makes sockets that check the very address they connect to, which no redirect or changing DNS answer gets
     * around. A refused connect throws an {@link IOException} whose cause is the {@link FetchException}.
     */
    public SocketFactory sockets() {
        return new GuardedSockets(this);
    }

    void check(String host, InetAddress address) {
        if (!on) {
            return;
        }
        InetAddress destination = AddressKinds.destination(address);
        Optional<String> kind = AddressKinds.of(destination);
        if (kind.isPresent()
                && allowed.stream().noneMatch(range -> range.contains(address) || range.contains(destination))) {
            throw FetchException.invalidRequest("Refused to fetch from " + host + ": it is " + kind.get()
                    + " address. Use a public URL, or ask the operator to add its range to AddressGuard.allowing.");
        }
    }

    private static List<InetAddress> addressesOf(String host, Dns dns) {
        Optional<InetAddress> known = IpLiterals.parse(host).or(() -> wellKnown(IpLiterals.withoutFinalDot(host)));
        try {
            return known.isPresent() ? List.of(known.get()) : dns.lookup(host);
        } catch (UnknownHostException e) {
            return List.of();
        }
    }

    /** Names that mean the same wherever they are resolved, whatever our own resolver says. */
    private static Optional<InetAddress> wellKnown(String name) {
        if (name.equals("localhost") || name.endsWith(".localhost")) {
            return IpLiterals.parse("127.0.0.1");
        }
        return name.equals("metadata.google.internal") ? IpLiterals.parse("169.254.169.254") : Optional.empty();
    }

    /** The policy as text that differs whenever the policy does, fit for a cache namespace. */
    @Override
    public String toString() {
        return on ? "public+" + allowed.stream().map(Cidr::toString).sorted().toList() : "any";
    }
}
