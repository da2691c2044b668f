package io.fetchcache.adapter.webui;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.OptionType;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a call to the loader asks for: the URLs in its body, and the options in its query that apply to them all. */
record CrawlRequest(List<String> urls, EngineOptions options) {
    private static final Set<String> EXPAND_EVERYTHING = Set.of("full", "all", "max");

    /** Reads {@code call}, or throws a {@link FetchException} that says what is wrong with it. */
    static CrawlRequest read(Call call, ArgumentReader reader, int maxUrls) {
        JsonNode listed = parse(call.body()).path("urls");
        if (!listed.isArray() || listed.isEmpty()) {
            throw FetchException.invalidRequest("The body needs 'urls', a list of one or more URLs.");
        }
        if (listed.size() > maxUrls) {
            throw FetchException.invalidRequest(
                    "'urls' has " + listed.size() + " URLs, and the limit is " + maxUrls + ". Send smaller batches.");
        }
        List<String> urls = new ArrayList<>(listed.size());
        // An entry that is not a string becomes an empty URL, which fails later without failing the batch.
        listed.forEach(url -> urls.add(url.isString() ? url.stringValue() : ""));
        return new CrawlRequest(urls, options(call.query(), reader));
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException e) {
            throw FetchException.invalidRequest("The body is not valid JSON. Send {\"urls\":[\"https://…\"]}.");
        }
    }

    private static EngineOptions options(Map<String, String> query, ArgumentReader reader) {
        if (query.isEmpty()) {
            return EngineOptions.NONE;
        }
        Map<String, String> arguments = new HashMap<>(query);
        // On this route depth is a switch for the depth field, and not the reply depth that it is elsewhere.
        arguments.remove("depth");
        arguments.computeIfPresent(
                "expand",
                (name, rounds) -> EXPAND_EVERYTHING.contains(rounds.toLowerCase(Locale.ROOT))
                        ? Integer.toString(Integer.MAX_VALUE)
                        : rounds);
        if (isOn("depth", query)) {
            arguments.put("keep_depth", "true");
        }
        if (isOn("nocreated", query)) {
            arguments.put("keep_created", "false");
        }
        return reader.readOptions(arguments);
    }

    private static boolean isOn(String name, Map<String, String> query) {
        String value = query.getOrDefault(name, "").strip();
        return !value.isEmpty()
                && OptionType.flag()
                        .read(value)
                        .orElseThrow(() -> FetchException.invalidRequest("Parameter '" + name
                                + "' must be 1 or 0, but got " + FetchException.quote(value) + "."));
    }
}
