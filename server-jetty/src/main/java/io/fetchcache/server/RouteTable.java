package io.fetchcache.server;

import io.fetchcache.transport.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jetty.http.pathmap.UriTemplatePathSpec;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/** Finds the routes of a path, with one map look-up unless the path has parameters. Immutable. */
final class RouteTable {
    /** The routes of one path by their method, and the values of that path's parameters. */
    record Match(Map<String, MountedRoute> byMethod, Map<String, String> parameters) {}

    private final Map<String, Map<String, MountedRoute>> byPath = new HashMap<>();
    private final List<UriTemplatePathSpec> templates = new ArrayList<>();

    RouteTable(List<MountedRoute> routes) {
        for (MountedRoute mounted : routes) {
            Route route = mounted.route();
            String path = withoutTrailingSlash(route.path());
            if (byPath.computeIfAbsent(path, absent -> new TreeMap<>()).put(route.method(), mounted) != null) {
                throw new IllegalArgumentException("Two routes answer " + route.method() + " " + route.path());
            }
            if (path.contains("{")) {
                templates.add(new UriTemplatePathSpec(path));
            }
        }
    }

    @Nullable
    Match find(String requestPath) {
        String path = withoutTrailingSlash(requestPath);
        Map<String, MountedRoute> exact = path.indexOf('{') < 0 ? byPath.get(path) : null;
        if (exact != null) {
            return new Match(exact, Map.of());
        }
        for (UriTemplatePathSpec template : templates) {
            if (template.matches(path)) {
                Map<String, String> parameters = new HashMap<>(template.getPathParams(path));
                parameters.replaceAll((name, value) -> URIUtil.decodePath(value));
                return new Match(byPath.getOrDefault(template.getDeclaration(), Map.of()), parameters);
            }
        }
        return null;
    }

    private static String withoutTrailingSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
