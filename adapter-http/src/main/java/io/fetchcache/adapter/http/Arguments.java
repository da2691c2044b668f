package io.fetchcache.adapter.http;

import io.fetchcache.domain.FetchArguments;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.wire.Call;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads a fetch's arguments from either place that a REST call puts them. Bad ones throw a {@link FetchException}. */
final class Arguments {
    private static final Set<String> NAMES =
            FetchArguments.ALL.stream().map(Option::name).collect(Collectors.toUnmodifiableSet());

    private Arguments() {}

    static FetchArguments inQuery(Call call) {
        Map<String, String> query = call.query();
        FetchArguments arguments = FetchArguments.read(query);
        // In ?url=https://host/list?a=1&b=2 the b is lost to the page, and fetching the rest would give the wrong one.
        if (arguments.request().url().indexOf('?') >= 0) {
            for (String name : query.keySet()) {
                if (!NAMES.contains(name)) {
                    throw FetchException.invalidRequest("There is no parameter " + FetchException.quote(name)
                            + ". If it is part of the page's address, percent-encode the value of 'url'.");
                }
            }
        }
        return arguments;
    }

    /** Reads the body as JSON whatever its Content-Type says, since {@code curl -d} calls everything a form. */
    static FetchArguments inBody(Call call) {
        Map<String, Object> members;
        try {
            members = Json.OBJECT.readValue(call.body());
        } catch (JacksonException e) {
            // Jackson's message quotes the body, which may hold a URL's credentials.
            throw notAnObject();
        }
        if (members == null) {
            throw notAnObject();
        }
        return FetchArguments.read(members);
    }

    private static FetchException notAnObject() {
        return FetchException.invalidRequest("The body is not a valid JSON object. Send {\"url\":\"https://…\"}.");
    }

    /** A class of its own, so that Jackson loads with the first body. */
    private static final class Json {
        static final ObjectReader OBJECT = JsonMapper.shared().readerFor(new TypeReference<Map<String, Object>>() {});
    }
}
