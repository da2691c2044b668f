package io.fetchcache.adapter.http;

import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/** Finds the routes of a path: one map look-up, unless the path has parameters. Immutable. */
final class RouteTable {
    /** The routes of one path by method, with what its parameters stand for. */
    record Match(Map<String, Route> byMethod, Map<String, String> parameters) {
        @Nullable
        Route route(String method) {
            Route route = byMethod.get(method);
            return route == null && method.equals("HEAD") ? byMethod.get("GET") : route;
        }

        String allowedMethods() {
            return String.join(", ", new TreeSet<>(byMethod.keySet()));
        }
    }

    private final Map<String, Match> exact = new HashMap<>();
    private final Map<List<String>, Map<String, Route>> templates = new LinkedHashMap<>();

    RouteTable(List<Route> routes) {
        for (Route route : routes) {
            String path = withoutTrailingSlash(route.path());
            Map<String, Route> byMethod = path.contains("{")
                    ? templates.computeIfAbsent(segments(path), absent -> new HashMap<>())
                    : exact.computeIfAbsent(path, absent -> new Match(new HashMap<>(), Map.of()))
                            .byMethod();
            if (byMethod.put(route.method(), route) != null) {
                throw new IllegalArgumentException("Two routes answer " + route.method() + " " + route.path());
            }
        }
    }

    @Nullable
    Match find(String requestPath) {
        String path = withoutTrailingSlash(requestPath);
        Match match = exact.get(path);
        if (match != null) {
            return match;
        }
        List<String> segments = segments(path);
        for (Map.Entry<List<String>, Map<String, Route>> template : templates.entrySet()) {
            Map<String, String> parameters = bind(template.getKey(), segments);
            if (parameters != null) {
                return new Match(template.getValue(), parameters);
            }
        }
        return null;
    }

    private static @Nullable Map<String, String> bind(List<String> template, List<String> segments) {
        if (template.size() != segments.size()) {
            return null;
        }
        Map<String, String> parameters = new HashMap<>();
        for (int i = 0; i < template.size(); i++) {
            String expected = template.get(i);
            if (expected.startsWith("{") && !segments.get(i).isEmpty()) {
                parameters.put(expected.substring(1, expected.length() - 1), URIUtil.decodePath(segments.get(i)));
            } else if (!expected.equals(segments.get(i))) {
                return null;
            }
        }
        return parameters;
    }

    private static List<String> segments(String path) {
        return List.of(path.split("/", -1));
    }

    private static String withoutTrailingSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
