package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A Redis URL, checked. Lettuce's own parser knows no Cluster scheme, rejects passwords as people paste them, and
 * repeats the password in its errors.
 *
 * @param nodes the server, the Sentinels, or the Cluster's seed nodes
 * @param master the name under which the Sentinels know the master
 * @param certificateAuthority a PEM file to trust in place of the JVM's authorities
 * @param ignored the names of unknown parameters. They are no error, as other clients often share the URL
 */
record RedisUrl(
        Topology topology,
        boolean tls,
        List<Node> nodes,
        Login login,
        int database,
        String master,
        Login sentinelLogin,
        Optional<Path> certificateAuthority,
        List<String> ignored) {

    // The login runs to the last @, so that a password may hold any character unescaped.
    private static final Pattern URL = Pattern.compile("(?i)redis(?<tls>s)?(?:-(?<topology>sentinel|cluster))?://"
            + "(?:(?<login>.*)@)?(?<nodes>[^/?#]+)(?:/(?<database>[^?#]*))?(?:\\?(?<query>[^#]*))?(?:#(?<master>.*))?");
    private static final Pattern NODE =
            Pattern.compile("(?:\\[(?<ip6>[\\p{XDigit}:.]+)]|(?<host>[\\w.-]+))(?::(?<port>\\d{1,5}))?");
    private static final Pattern NOT_AN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Set<String> PARAMETERS =
            Set.of("ca", "db", "sentinelmasterid", "sentinelusername", "sentinelpassword");

    record Node(String host, int port) {
        @Override
        public String toString() {
            return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        }
    }

    /** Either part may be empty. */
    record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    /** Throws an {@link IllegalArgumentException} that names what is wrong, and repeats none of the URL. */
    static RedisUrl parse(String text) {
        Matcher url = URL.matcher(text.strip());
        if (!url.matches()) {
            throw invalid("must look like redis://user:password@host:6379/0, with the scheme redis, redis-sentinel or"
                    + " redis-cluster, or rediss in place of redis for TLS");
        }
        if (part(url, "login", "").toLowerCase(Locale.ROOT).contains("sentinelpassword=")) {
            // Otherwise the rest of that password would be taken for a host, and logged.
            throw invalid("has an @ in a parameter, where it must be written %40");
        }
        Topology topology = Topology.valueOf(part(url, "topology", "standalone").toUpperCase(Locale.ROOT));
        boolean tls = url.group("tls") != null;
        Map<String, String> query = parameters(part(url, "query", ""));
        List<Node> nodes = Arrays.stream(url.group("nodes").split(",", -1))
                .map(node -> node(node.strip(), topology == Topology.SENTINEL ? 26379 : 6379))
                .toList();
        int database = database(part(url, "database", query.getOrDefault("db", "0")));
        String master = decode(part(url, "master", query.getOrDefault("sentinelmasterid", "")));
        Optional<Path> authority = Optional.ofNullable(query.get("ca")).map(Path::of);

        if (topology == Topology.STANDALONE && nodes.size() > 1) {
            throw invalid("names several hosts, which needs the scheme redis-sentinel or redis-cluster");
        }
        if (topology == Topology.SENTINEL && master.isEmpty()) {
            throw invalid("must end in the master's name, as in redis-sentinel://host:26379#mymaster");
        }
        if (topology == Topology.CLUSTER && database != 0) {
            throw invalid("names a database, but a Cluster has only database 0");
        }
        if (authority.isPresent() && !tls) {
            throw invalid("has a ca parameter, which needs a rediss scheme");
        }
        if (authority.isPresent() && !Files.isReadable(authority.get())) {
            throw invalid("has a ca parameter that names no readable file");
        }
        List<String> ignored = query.keySet().stream()
                .filter(name -> !PARAMETERS.contains(name))
                .sorted()
                .toList();
        Login sentinelLogin =
                new Login(query.getOrDefault("sentinelusername", ""), query.getOrDefault("sentinelpassword", ""));
        return new RedisUrl(
                topology,
                tls,
                nodes,
                login(part(url, "login", "")),
                database,
                master,
                sentinelLogin,
                authority,
                ignored);
    }

    /** The hosts and ports alone, for messages. */
    @Override
    public String toString() {
        return nodes.stream().map(Node::toString).collect(Collectors.joining(","));
    }

    /** A single word is a password, as it is for {@code redis-cli}. */
    private static Login login(String text) {
        int colon = text.indexOf(':');
        return new Login(decode(text.substring(0, Math.max(colon, 0))), decode(text.substring(colon + 1)));
    }

    private static Node node(String text, int defaultPort) {
        Matcher node = NODE.matcher(text);
        if (!node.matches()) {
            throw invalid("has a host that is not of the form host or host:port");
        }
        int port = Integer.parseInt(part(node, "port", Integer.toString(defaultPort)));
        if (port < 1 || port > 65535) {
            throw invalid("has a port outside 1 to 65535");
        }
        return new Node(part(node, "host", part(node, "ip6", "")), port);
    }

    private static int database(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw invalid("has a database that is not a number");
        }
        return Integer.parseInt(text);
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String parameter : query.split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                parameters.put(pair[0].toLowerCase(Locale.ROOT), decode(pair[1]));
            }
        }
        return parameters;
    }

    /** Only {@code %XX} is an escape: a plus sign and any other percent sign stand for themselves. */
    private static String decode(String text) {
        return URLDecoder.decode(NOT_AN_ESCAPE.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }

    private static String part(Matcher match, String name, String fallback) {
        String part = match.group(name);
        return part == null || part.isEmpty() ? fallback : part;
    }

    private static IllegalArgumentException invalid(String problem) {
        return new IllegalArgumentException("The Redis URL " + problem + ".");
    }
}
