package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Option;
import io.fetchcache.transport.FetchArguments;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The OpenAPI documents. Their fixed parts are resources, and the fetch's arguments come from {@link FetchArguments},
 * so a new option appears here with no edit. They are put together when asked for, which is seldom.
 */
final class OpenApi {
    private final Predicate<String> isMounted;

    /** Describes the paths that {@code isMounted} accepts. */
    OpenApi(Predicate<String> isMounted) {
        this.isMounted = isMounted;
    }

    List<Route> routes() {
        return List.of(
                new Route("GET", "/openapi.json", call -> reply(wholeApi())),
                new Route("GET", "/openapi-tools.json", call -> reply(load("openapi-tools.json"))));
    }

    private ObjectNode wholeApi() {
        ObjectNode document = load("openapi.json");
        document.withObject("/components/schemas").putPOJO("FetchArguments", FetchArguments.jsonSchema());
        document.withObject("/paths").properties().removeIf(path -> !isMounted.test(path.getKey()));
        return document;
    }

    private static ObjectNode load(String resource) {
        ObjectNode document = (ObjectNode) JsonMapper.shared().readTree(OpenApi.class.getResourceAsStream(resource));
        ArrayNode parameters = document.withArray("/paths/~1v1~1fetch/get/parameters");
        for (Option<?> argument : FetchArguments.ALL) {
            parameters
                    .addObject()
                    .put("name", argument.name())
                    .put("in", "query")
                    .put("required", argument.equals(FetchArguments.URL))
                    .put("description", argument.description())
                    .putPOJO("schema", argument.jsonSchema());
        }
        return document;
    }

    private static CompletableFuture<Reply> reply(ObjectNode document) {
        return completedFuture(Reply.of(200, Reply.JSON, JsonMapper.shared().writeValueAsString(document)));
    }
}
