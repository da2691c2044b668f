package io.fetchcache.app.server;

import io.fetchcache.app.server.RouteGroup.Service;
import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.ListenAddress;
import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.server.JettyServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One address that the server listens on, and what it serves there.
 *
 * @param setting the setting that changes the address
 */
public record Binding(ListenAddress address, Setting<ListenAddress> setting, Set<Service> services) {

    /**
     * The main address, then any others.
     *
     * @throws ConfigException if one is not loopback, and neither a key nor {@code DEV_NO_AUTH} is set
     */
    public static List<Binding> allOf(Settings settings) {
        boolean hasKey = settings.given(SettingDefinitions.API_KEY).isPresent();
        ListenAddress usual = settings.get(SettingDefinitions.LISTEN_ADDR);
        ListenAddress main = settings.given(SettingDefinitions.LISTEN_ADDR)
                .orElse(hasKey ? new ListenAddress("", usual.port()) : usual);
        Map<ListenAddress, Binding> bindings = new LinkedHashMap<>();
        for (Service service : List.of(Service.MAIN, Service.MCP, Service.METRICS)) {
            bindings.computeIfAbsent(
                            settings.given(service.address).orElse(main),
                            address -> new Binding(address, service.address, EnumSet.of(Service.HEALTH)))
                    .services()
                    .add(service);
        }
        List<String> problems = new ArrayList<>();
        for (Binding binding : bindings.values()) {
            if (!binding.isLoopback() && !hasKey && !settings.get(SettingDefinitions.DEV_NO_AUTH)) {
                problems.add(
                        "%s is %s, which other machines can reach. Set %s, or listen on 127.0.0.1:%d, or set %s=true to let anyone in."
                                .formatted(
                                        binding.setting,
                                        binding.address,
                                        SettingDefinitions.API_KEY,
                                        binding.address.port(),
                                        SettingDefinitions.DEV_NO_AUTH));
            }
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
        return List.copyOf(bindings.values());
    }

    /**
     * Opens the socket.
     *
     * @throws IOException if the address cannot be used; the message is for the operator
     */
    public ServerSocketChannel open() throws IOException {
        try {
            return JettyServer.bind(socketAddress());
        } catch (IOException e) {
            throw new IOException(
                    "Cannot listen on " + address + ": " + e.getMessage() + ". Stop whatever holds the port, or change "
                            + setting + ".",
                    e);
        }
    }

    boolean isLoopback() {
        return socketAddress().getAddress().isLoopbackAddress();
    }

    private InetSocketAddress socketAddress() {
        InetSocketAddress resolved = address.host().isEmpty()
                ? new InetSocketAddress(address.port())
                : new InetSocketAddress(address.host(), address.port());
        if (resolved.isUnresolved()) {
            throw new ConfigException(setting + " names the host " + address.host() + ", which is not known.");
        }
        return resolved;
    }
}
