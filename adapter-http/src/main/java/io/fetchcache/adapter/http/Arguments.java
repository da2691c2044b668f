package io.fetchcache.adapter.http;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.FetchArguments;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads a fetch's arguments from either place that a REST call puts them. Bad ones throw a {@link FetchException}. */
public final class Arguments {
    private final ArgumentReader reader;
    private final Set<String> names;

    public Arguments(Capabilities capabilities) {
        reader = ArgumentReader.of(capabilities);
        names = reader.all().stream().map(Option::name).collect(Collectors.toUnmodifiableSet());
    }

    /**
     * Reads the query. In {@code ?url=https://host/list?a=1&b=2} the {@code b} is lost to the page, and going on without
     * it would give the wrong one, so a parameter that may be the page's is refused.
     */
    public FetchArguments inQuery(Call call) {
        FetchArguments arguments = reader.read(call.query());
        if (arguments.request().url().indexOf('?') >= 0) {
            for (String name : call.query().keySet()) {
                if (!names.contains(name)) {
                    throw mayBeThePages("There is no parameter " + FetchException.quote(name) + ".");
                }
            }
            for (String name : namesAfterUnencodedQuery(call.rawQuery())) {
                // Sites also have parameters called sort, limit or format. A name with an underscore is taken as ours.
                if (name.indexOf('_') < 0) {
                    throw mayBeThePages("Parameter " + FetchException.quote(name)
                            + " could be the page's. If it is not, put it before 'url'.");
                }
            }
        }
        return arguments;
    }

    private static List<String> namesAfterUnencodedQuery(String rawQuery) {
        // Some clients leave a value's question mark bare, but any that encodes at all encodes its equals signs.
        int mark = rawQuery.indexOf('?');
        int next = mark < 0 ? -1 : rawQuery.indexOf('&', mark);
        if (next < 0 || rawQuery.lastIndexOf('=', next) < mark) {
            return List.of();
        }
        return Stream.of(rawQuery.substring(next + 1).split("&", -1))
                .map(parameter -> parameter.split("=", 2)[0])
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static FetchException mayBeThePages(String finding) {
        return FetchException.invalidRequest(
                finding + " If it is part of the page's address, percent-encode the value of 'url'.");
    }

    /**
     * Reads the body as JSON whatever its Content-Type says, since {@code curl -d} calls everything a form. The query
     * may add options that the body lacks.
     */
    FetchArguments inBody(Call call) {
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
        call.query().forEach((name, value) -> {
            if (!name.equals(FetchArguments.URL.name())) {
                members.putIfAbsent(name, value);
            }
        });
        return reader.read(members);
    }

    private static FetchException notAnObject() {
        return FetchException.invalidRequest("The body is not a valid JSON object. Send {\"url\":\"https://…\"}.");
    }

    /** A class of its own, so that Jackson loads with the first body. */
    private static final class Json {
        static final ObjectReader OBJECT = JsonMapper.shared().readerFor(new TypeReference<Map<String, Object>>() {});
    }
}
