package io.fetchcache.engine.page;

import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * What a {@link Renderer} saw.
 *
 * @param url where the browser ended up
 * @param status that of the origin's reply
 * @param headers those of the origin's reply
 * @param html the page after its scripts have run
 * @param markdown the renderer's own conversion, if that is to be used in place of ours
 * @param notice a sentence for the reader, if the page may be incomplete
 */
public record RenderedPage(
        HttpUrl url,
        int status,
        Map<String, String> headers,
        String html,
        Optional<String> markdown,
        Optional<String> notice) {}
