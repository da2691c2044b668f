package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/**
 * Checks a Cluster node that announces an IP address against the host name in the Redis URL. Managed Clusters, such as
 * Azure's, announce addresses and have a certificate with only that name in it.
 *
 * <p>Java checks a certificate against the name that the client sends in its handshake (SNI), and then against the
 * address that it connected to. So naming the host there is enough, and a certificate with neither is still refused.
 */
record ClusterCertificateName(String host) implements NettyCustomizer {
    @Override
    public void afterChannelInitialized(Channel channel) {
        SSLEngine engine = channel.pipeline().get(SslHandler.class).engine();
        if (isAddress(engine.getPeerHost()) && !isAddress(host)) {
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setServerNames(
                    List.of(new SNIHostName(host.replaceFirst("\\.$", "").getBytes(UTF_8))));
            engine.setSSLParameters(parameters);
        }
    }

    private static boolean isAddress(String host) {
        return NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host);
    }
}
