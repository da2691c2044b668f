package io.fetchcache.testing.redis;

import io.fetchcache.testing.Eventually;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Masters that share the slots evenly. Closing it kills them all. */
public final class RedisCluster implements AutoCloseable {
    private static final int SLOTS = 16384;

    private final List<RedisServer> nodes = new ArrayList<>();
    private final String configuration;
    private final int firstBusPort = Machine.CHOSEN.freePort();

    private RedisCluster(String configuration) {
        this.configuration = configuration;
    }

    /** Starts the masters, each with {@code configuration}, and returns when all slots are served. */
    public static RedisCluster start(int masters, String... configuration) {
        RedisCluster cluster = new RedisCluster(String.join("\n", configuration));
        for (int i = 0; i < masters; i++) {
            RedisServer master = cluster.addNode();
            master.run(
                    "CLUSTER",
                    "ADDSLOTSRANGE",
                    Integer.toString(SLOTS * i / masters),
                    Integer.toString(SLOTS * (i + 1) / masters - 1));
        }
        cluster.awaitAll("the Cluster is up", "cluster_state:ok", "INFO");
        return cluster;
    }

    /** Adds a replica, which takes over about two seconds after {@code master} has gone, if most masters remain. */
    public RedisServer addReplicaOf(RedisServer master) {
        RedisServer replica = addNode();
        String id = master.run("CLUSTER", "MYID");
        Eventually.holds(
                "the new node knows its master",
                () -> replica.run("CLUSTER", "NODES").contains(id));
        replica.run("CLUSTER", "REPLICATE", id);
        replica.awaitLinkToMaster();
        awaitAll("all nodes know the replica", "slave " + id, "NODES");
        return replica;
    }

    /** In the order they were started. */
    public List<RedisServer> nodes() {
        return List.copyOf(nodes);
    }

    /** The URL for a {@link RedisServer#user}. */
    public String urlFor(String user) {
        String seeds = nodes.stream().map(RedisServer::address).collect(Collectors.joining(","));
        RedisServer first = nodes.get(0);
        return first.urlFor(user).replace("redis://", "redis-cluster://").replace(first.address(), seeds);
    }

    @Override
    public void close() {
        nodes.forEach(RedisServer::close);
    }

    private RedisServer addNode() {
        RedisServer node = RedisServer.start(
                "cluster-enabled yes",
                "cluster-port " + (nodes.isEmpty() ? firstBusPort : Machine.CHOSEN.freePort()),
                "cluster-announce-ip 127.0.0.1",
                "cluster-node-timeout 1000",
                "cluster-replica-validity-factor 0",
                configuration);
        if (!nodes.isEmpty()) {
            node.run(
                    "CLUSTER",
                    "MEET",
                    "127.0.0.1",
                    Integer.toString(nodes.get(0).port()),
                    Integer.toString(firstBusPort));
        }
        nodes.add(node);
        return node;
    }

    private void awaitAll(String what, String expected, String subcommand) {
        Eventually.holds(
                what,
                () -> nodes.stream()
                        .allMatch(node -> node.run("CLUSTER", subcommand).contains(expected)));
    }
}
