package io.fetchcache.bench.hits;

/** A server that is measured. */
enum Contender {
    MEMORY("memory"),
    REDIS("Redis"),
    NGINX("nginx"),
    VARNISH("Varnish"),
    BASELINE("baseline");

    final String label;

    Contender(String label) {
        this.label = label;
    }

    boolean isJava() {
        return this != NGINX && this != VARNISH;
    }
}
