package io.fetchcache.app.server;

import io.fetchcache.app.server.BrowserRules.Exposure;
import io.fetchcache.app.server.Routes.Part;
import io.fetchcache.app.settings.Catalog;
import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.ListenAddress;
import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.Settings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides where the server listens, and refuses to face a network without a key. */
public final class Addresses {
    private Addresses() {}

    /**
     * One address and what it serves.
     *
     * @param setting the one that changes it
     */
    public record Binding(ListenAddress address, Setting<ListenAddress> setting, Set<Part> parts) {
        /** The {@code server} label of what reaches none of its parts: that of the first. */
        String label() {
            return Collections.min(parts).label;
        }
    }

    /**
     * The main address, then any others.
     *
     * @throws ConfigException if one is not loopback, and neither a key nor {@code DEV_NO_AUTH} is set
     */
    public static List<Binding> plan(Settings settings) {
        boolean hasKey = settings.given(Catalog.API_KEY).isPresent();
        ListenAddress usual = settings.get(Catalog.LISTEN_ADDR);
        ListenAddress main =
                settings.given(Catalog.LISTEN_ADDR).orElse(hasKey ? new ListenAddress("", usual.port()) : usual);
        Map<ListenAddress, Binding> bindings = new LinkedHashMap<>();
        add(bindings, main, Catalog.LISTEN_ADDR, Part.MAIN);
        add(bindings, settings.given(Catalog.MCP_LISTEN_ADDR).orElse(main), Catalog.MCP_LISTEN_ADDR, Part.MCP);
        add(bindings, settings.given(Catalog.METRICS_ADDR).orElse(main), Catalog.METRICS_ADDR, Part.METRICS);

        List<String> problems = new ArrayList<>();
        for (Binding binding : bindings.values()) {
            if (exposure(binding, settings) == Exposure.NOTHING && !settings.get(Catalog.DEV_NO_AUTH)) {
                problems.add(binding.setting() + " is " + binding.address() + ", which other machines can reach. Set "
                        + Catalog.API_KEY + ", or listen on 127.0.0.1:"
                        + binding.address().port() + ", or set "
                        + Catalog.DEV_NO_AUTH + "=true to let anyone in.");
            }
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
        return List.copyOf(bindings.values());
    }

    static Exposure exposure(Binding binding, Settings settings) {
        String host = binding.address().host();
        try {
            boolean loopback = !host.isEmpty() && InetAddress.getByName(host).isLoopbackAddress();
            if (settings.given(Catalog.API_KEY).isPresent()) {
                return Exposure.KEY;
            }
            return loopback ? Exposure.LOOPBACK : Exposure.NOTHING;
        } catch (UnknownHostException e) {
            throw new ConfigException(binding.setting() + " names the host " + host + ", which is not known.");
        }
    }

    private static void add(
            Map<ListenAddress, Binding> bindings, ListenAddress address, Setting<ListenAddress> setting, Part part) {
        bindings.computeIfAbsent(address, absent -> new Binding(address, setting, EnumSet.of(Part.HEALTH)))
                .parts()
                .add(part);
    }
}
