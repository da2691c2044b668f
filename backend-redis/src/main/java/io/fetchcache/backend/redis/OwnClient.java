package io.fetchcache.backend.redis;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Builds the Lettuce client for a URL. That loads Netty, so it is done in the background. */
final class OwnClient {
    /** Lettuce's least. One connection is served by one thread anyway. */
    private static final int THREADS = 2;

    private OwnClient() {}

    static ConnectionFactory connections(RedisUrl url, Duration connectTimeout) {
        if (!url.ignored().isEmpty()) {
            LoggerFactory.getLogger(RedisBackend.class)
                    .warn("The Redis URL's parameters {} are ignored.", url.ignored());
        }
        ClientResources.Builder shared = ClientResources.builder()
                .ioThreadPoolSize(THREADS)
                .computationThreadPoolSize(THREADS)
                .commandLatencyRecorder(CommandLatencyRecorder.disabled())
                // The system's resolver, so that a name means what it means to every other program on the host.
                .addressResolverGroup(DefaultAddressResolverGroup.INSTANCE);
        if (url.tls() && url.topology() == Topology.CLUSTER) {
            shared.nettyCustomizer(new ClusterCertificateName(url.nodes().get(0).host()));
        }
        ClientResources resources = shared.build();
        if (url.topology() == Topology.CLUSTER) {
            List<RedisURI> seeds = url.nodes().stream()
                    .map(node -> uri(at(node), url, url.login(), connectTimeout))
                    .toList();
            RedisClusterClient client = RedisClusterClient.create(resources, seeds);
            // A node that has joined since the last look at the Cluster is one that it may redirect us to.
            ClusterClientOptions.Builder options =
                    ClusterClientOptions.builder().validateClusterNodeMembership(false);
            client.setOptions(configure(options, url, connectTimeout).build());
            return ConnectionFactory.of(client, () -> shutDown(client, resources));
        }
        RedisURI.Builder server = url.topology() == Topology.SENTINEL
                ? behindSentinels(url, connectTimeout)
                : at(url.nodes().get(0));
        RedisClient client = RedisClient.create(
                resources, uri(server.withDatabase(url.database()), url, url.login(), connectTimeout));
        client.setOptions(
                configure(ClientOptions.builder(), url, connectTimeout).build());
        return ConnectionFactory.of(client, () -> shutDown(client, resources));
    }

    private static <B extends ClientOptions.Builder> B configure(B options, RedisUrl url, Duration connectTimeout) {
        // These would take a command outside the grant, and fill the server's ACL log.
        options.maintNotificationsConfig(MaintNotificationsConfig.disabled())
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(connectTimeout)
                        .keepAlive(true)
                        .build());
        if (url.tls()) {
            SslOptions.Builder tls = SslOptions.builder().handshakeTimeout(connectTimeout);
            url.certificateAuthority().ifPresent(file -> tls.trustManager(file.toFile()));
            options.sslOptions(tls.build());
        }
        return options;
    }

    private static RedisURI.Builder at(RedisUrl.Node node) {
        return RedisURI.Builder.redis(node.host(), node.port());
    }

    private static RedisURI.Builder behindSentinels(RedisUrl url, Duration connectTimeout) {
        RedisURI.Builder master = RedisURI.builder().withSentinelMasterId(url.master());
        url.nodes().forEach(node -> master.withSentinel(uri(at(node), url, url.sentinelLogin(), connectTimeout)));
        return master;
    }

    private static RedisURI uri(RedisURI.Builder server, RedisUrl url, RedisUrl.Login login, Duration connectTimeout) {
        if (!login.user().isEmpty()) {
            server.withAuthentication(login.user(), login.password());
        } else if (!login.password().isEmpty()) {
            server.withPassword(login.password().toCharArray());
        }
        RedisURI uri = server.withSsl(url.tls()).withTimeout(connectTimeout).build();
        // Naming the library takes CLIENT SETINFO, which is outside the grant too.
        uri.setLibraryName("");
        uri.setLibraryVersion("");
        return uri;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its threads are daemons, so nothing need wait for their end.
    private static void shutDown(AbstractRedisClient client, ClientResources resources) {
        client.shutdownAsync(0, 1, TimeUnit.SECONDS)
                .whenComplete((nothing, failure) -> resources.shutdown(0, 1, TimeUnit.SECONDS));
    }
}
