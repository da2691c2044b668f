package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import tools.jackson.databind.node.ObjectNode;

/**
 * One file of a repository.
 *
 * @param path its ref and path
 */
record FileRendition(String repository, String path, TextFile file) implements Rendition {

    @Override
    public String title() {
        return repository + ": " + path;
    }

    /** The anchor of the first line is enough to find any other, such as {@code L10-L20}, by counting. */
    @Override
    public Markdown markdown() {
        return file.addTo(new Markdown(title()), "L1");
    }

    @Override
    public void fill(ObjectNode root) {
        root.putObject("file").put("repository", repository).put("path", path).put("content", file.text());
    }
}
