package io.fetchcache.domain;

/** Which URL fragments name a resource of their own. */
public enum Fragments {
    /** None does: a server never sees them. */
    IGNORED,
    /** {@code #/route} and {@code #!route} do, because a browser renders the page and its scripts read them. */
    ROUTES;

    /** Whether {@code fragment}, with its {@code #}, changes what is fetched. */
    public boolean keeps(String fragment) {
        return this == ROUTES && (fragment.startsWith("#/") || fragment.startsWith("#!"));
    }
}
