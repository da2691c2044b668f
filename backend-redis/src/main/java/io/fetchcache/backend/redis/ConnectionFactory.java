package io.fetchcache.backend.redis;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisStringAsyncCommands;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Opens connections with a Lettuce client.
 *
 * @param connect blocks until a connection is open. It asks the Sentinels or the Cluster afresh who the masters are
 * @param shutDown frees the client, if it is ours
 */
record ConnectionFactory(Supplier<Connection> connect, Runnable shutDown) {

    record Connection(StatefulConnection<String, byte[]> handle, RedisStringAsyncCommands<String, byte[]> commands) {}

    static ConnectionFactory of(RedisClient client, Runnable shutDown) {
        return new ConnectionFactory(
                () -> {
                    StatefulRedisConnection<String, byte[]> connection = client.connect(codec());
                    return new Connection(connection, connection.async());
                },
                shutDown);
    }

    static ConnectionFactory of(RedisClusterClient client, Runnable shutDown) {
        return new ConnectionFactory(
                () -> {
                    client.refreshPartitions();
                    StatefulRedisClusterConnection<String, byte[]> connection = client.connect(codec());
                    connectToMasters(connection);
                    return new Connection(connection, connection.async());
                },
                shutDown);
    }

    /** Lettuce would connect to each at its first command, and so spend that command's timeout on connecting. */
    private static void connectToMasters(StatefulRedisClusterConnection<String, byte[]> connection) {
        CompletableFuture<?>[] attempts = connection.getPartitions().stream()
                .filter(node -> !node.hasNoSlots() && node.is(RedisClusterNode.NodeFlag.UPSTREAM))
                .map(RedisClusterNode::getUri)
                .map(uri -> connection.getConnectionAsync(uri.getHost(), uri.getPort()))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(attempts).join();
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private static RedisCodec<String, byte[]> codec() {
        return RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    }
}
