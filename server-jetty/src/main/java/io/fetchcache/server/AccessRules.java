package io.fetchcache.server;

import java.util.Optional;
import java.util.Set;

/**
 * Who may use a server.
 *
 * @param apiKey the bearer token that callers must send
 * @param loopback whether the server listens on loopback only; without a key, it then checks the Host header
 * @param allowedHosts host names, in lower case, that this check accepts besides the machine's own
 * @param allowedOrigins origins, in lower case, whose pages may call the server besides its own and those on loopback
 */
public record AccessRules(
        Optional<String> apiKey, boolean loopback, Set<String> allowedHosts, Set<String> allowedOrigins, Names names) {

    /** What the operator calls each rule, so that a refusal can say which one to change. */
    public record Names(String apiKey, String allowedHosts, String allowedOrigins) {}

    @Override
    public String toString() {
        return "AccessRules[without the key]";
    }
}
