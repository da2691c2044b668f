package io.fetchcache.engine.page;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import tools.jackson.databind.json.JsonMapper;

/**
 * What crawl4ai is told about a render.
 *
 * @param params the settings that it takes as they are, under its own names
 */
record Crawl4aiConfig(Map<String, Object> params, String userAgent, double pruneThreshold, boolean keepLinks) {
    static final String EXCLUDED = "excluded_selector";
    static final String TARGETS = "target_elements";

    private static final int MAX_SCROLL_STEPS = 100;

    /** The body of {@code POST /crawl}. */
    String request(HttpUrl page, EngineOptions options, Duration pageTimeout) {
        Map<String, Object> run = new TreeMap<>(params);
        run.put("page_timeout", pageTimeout.toMillis());
        run.put("scan_full_page", options.isOn(Option.SCAN_FULL_PAGE));
        // Without a number of steps, crawl4ai stops scrolling after ten screens.
        run.put("max_scroll_steps", MAX_SCROLL_STEPS);
        Map<String, Object> generator =
                new TreeMap<>(Map.of("options", typed("dict", "value", Map.of("ignore_links", !keepLinks))));
        if (options.isOn(Option.RAW)) {
            run.keySet().removeAll(List.of(EXCLUDED, TARGETS));
        } else {
            generator.put(
                    "content_filter", typed("PruningContentFilter", "params", Map.of("threshold", pruneThreshold)));
        }
        run.put("markdown_generator", typed("DefaultMarkdownGenerator", "params", generator));
        return JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "urls", List.of(page.toString()),
                        "browser_config", typed("BrowserConfig", "params", Map.of("user_agent", userAgent)),
                        "crawler_config", typed("CrawlerRunConfig", "params", run)));
    }

    private static Map<String, Object> typed(String type, String field, Map<String, ?> content) {
        return Map.of("type", type, field, content);
    }
}
