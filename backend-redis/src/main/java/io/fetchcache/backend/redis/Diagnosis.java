package io.fetchcache.backend.redis;

import io.fetchcache.backend.redis.RedisFault.Kind;
import io.fetchcache.backend.redis.RedisFault.Op;
import io.lettuce.core.RedisCommandExecutionException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a failure of Lettuce means, and how to tell an operator.
 *
 * @param step what was being done, such as {@code SET} or {@code connecting}
 */
record Diagnosis(RedisFault fault, String step) {
    private static final Pattern REFUSAL = Pattern.compile("\\b(?:NOPERM|NOAUTH|WRONGPASS) [^\\]}\\n]*");
    private static final Pattern PASSING = Pattern.compile(
            "(?:LOADING|TRYAGAIN|BUSY|CLUSTERDOWN|MASTERDOWN|OOM|MISCONF|NOREPLICAS|ERR max number of clients)\\b");
    /** Redis repeats the arguments of a command that it does not know, and those of HELLO hold the password. */
    private static final Pattern ECHOED_ARGUMENTS = Pattern.compile("(?s),? with args beginning with.*");

    private static final String UNTRUSTED = "its certificate is not trusted: ";
    private static final int MAX_CAUSES = 32;
    private static final int MAX_DETAIL = 300;

    /** A failure after start-up, which is transient unless it is a refusal. */
    static Diagnosis of(Op op, String step, Throwable failure) {
        List<Throwable> causes = causes(failure);
        // A Cluster client gives the reason that each node refused it only as text.
        Optional<String> refusal = causes.stream()
                .flatMap(cause -> REFUSAL.matcher(String.valueOf(cause.getMessage()))
                        .results()
                        .map(MatchResult::group))
                .findFirst();
        String about = causes.stream().anyMatch(CertificateException.class::isInstance) ? UNTRUSTED : "";
        String detail =
                refusal.or(() -> reply(failure)).orElseGet(() -> about + describe(causes.get(causes.size() - 1)));
        return new Diagnosis(
                new RedisFault(op, refusal.isPresent() ? Kind.NOPERM : Kind.TRANSIENT, printable(detail)), step);
    }

    /** A failure of the first probe, at which an error reply that is not known to pass is taken to last. */
    static Diagnosis atStartUp(String step, Throwable failure, Topology topology) {
        Diagnosis usual = of(Op.PROBE, step, failure);
        String detail = usual.fault().detail();
        // Sentinel and Cluster replace a master that has turned into a replica.
        boolean failingOver = topology != Topology.STANDALONE && detail.startsWith("READONLY");
        boolean lasting = usual.fault().kind() == Kind.TRANSIENT
                && reply(failure).isPresent()
                && !PASSING.matcher(detail).lookingAt()
                && !failingOver;
        return lasting ? new Diagnosis(new RedisFault(Op.PROBE, Kind.OTHER, detail), step) : usual;
    }

    String cause(Deployment deployment, String prefix) {
        String verb = fault.kind() == Kind.TRANSIENT ? " failed at " : " refused ";
        return deployment.name() + verb + step + " (key prefix " + prefix + "): " + fault.detail() + ".";
    }

    String fix(RedisSettings settings) {
        Deployment deployment = settings.deployment();
        String detail = fault.detail();
        String grant = "ACL SETUSER <user> " + deployment.grant(settings.prefix(), settings.hostPrefix());
        if (detail.startsWith("NOPERM")) {
            return "Grant it with: " + grant;
        }
        if (fault.kind() == Kind.NOPERM || detail.startsWith("ERR AUTH")) {
            String sentinels = deployment.topology() == Topology.SENTINEL ? ", and sentinelPassword" : "";
            return "Check the user and password in the Redis URL" + sentinels + ". The user needs: " + grant;
        }
        if (detail.startsWith("READONLY")) {
            return "Point the Redis URL at the master, or at its Sentinels with redis-sentinel://.";
        }
        if (detail.startsWith("MOVED")) {
            return "This server is part of a Cluster: use the scheme redis-cluster://.";
        }
        if (detail.startsWith("OOM")) {
            return "Raise maxmemory, or set maxmemory-policy to volatile-lru.";
        }
        if (detail.startsWith(UNTRUSTED)) {
            return "Name the server as its certificate does, and add ?ca=FILE to the Redis URL for a private authority.";
        }
        return fault.kind() == Kind.OTHER
                ? "Point the Redis URL at a server and database that take GET and SET."
                : "Check that Redis is running, and the scheme, host and port in the Redis URL.";
    }

    /** The error that the server itself answered with, if it did answer. */
    private static Optional<String> reply(Throwable failure) {
        return causes(failure).stream()
                .filter(RedisCommandExecutionException.class::isInstance)
                .map(Diagnosis::describe)
                .findFirst();
    }

    private static List<Throwable> causes(Throwable failure) {
        List<Throwable> causes = new ArrayList<>(List.of(failure));
        for (int i = 0; i < causes.size() && causes.size() < MAX_CAUSES; i++) {
            Throwable next = causes.get(i);
            causes.addAll(List.of(next.getSuppressed()));
            Optional.ofNullable(next.getCause()).ifPresent(causes::add);
        }
        return causes;
    }

    private static String describe(Throwable cause) {
        String message = cause.getMessage();
        return message == null ? cause.getClass().getSimpleName() : message;
    }

    private static String printable(String detail) {
        String line = ECHOED_ARGUMENTS.matcher(detail).replaceFirst("").replaceAll("\\p{Cc}+", " ");
        return line.substring(0, Math.min(line.length(), MAX_DETAIL)).replaceFirst("[. ]+$", "");
    }
}
