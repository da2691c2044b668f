package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Option;
import io.fetchcache.transport.ArgumentReader;
import io.fetchcache.transport.FetchArguments;
import io.fetchcache.transport.JsonSchemas;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The OpenAPI documents. Their fixed parts are resources, and the fetch's arguments come from the dispatcher,
 * so a new option appears here with no edit. They are put together when asked for, which is seldom.
 */
final class OpenApi {
    private final Predicate<String> isMounted;
    private final Capabilities capabilities;
    private final ArgumentReader arguments;

    /** Describes the paths that {@code isMounted} accepts. */
    OpenApi(Predicate<String> isMounted, Capabilities capabilities) {
        this.capabilities = capabilities;
        this.arguments = ArgumentReader.of(capabilities);
        this.isMounted = isMounted;
    }

    List<Route> routes() {
        return List.of(
                new Route("GET", "/openapi.json", call -> reply(wholeApi())),
                new Route("GET", "/openapi-tools.json", call -> reply(toolsApi())));
    }

    private ObjectNode wholeApi() {
        ObjectNode document = load("openapi.json", arguments.all());
        document.withObject("/components/schemas").putPOJO("FetchArguments", JsonSchemas.ofObject(arguments.all()));
        document.withObject("/paths").properties().removeIf(path -> !isMounted.test(path.getKey()));
        return document;
    }

    private ObjectNode toolsApi() {
        ObjectNode document = load("openapi-tools.json", arguments.listed());
        ObjectNode fetch = document.withObject("/paths/~1v1~1fetch/get");
        fetch.put(
                "description",
                capabilities.describe() + " " + fetch.path("description").asString());
        return document;
    }

    private static ObjectNode load(String resource, List<Option<?>> arguments) {
        ObjectNode document = (ObjectNode) JsonMapper.shared().readTree(OpenApi.class.getResourceAsStream(resource));
        ArrayNode parameters = document.withArray("/paths/~1v1~1fetch/get/parameters");
        for (Option<?> argument : arguments) {
            parameters
                    .addObject()
                    .put("name", argument.name())
                    .put("in", "query")
                    .put("required", argument.equals(FetchArguments.URL))
                    .put("description", argument.description())
                    .putPOJO("schema", JsonSchemas.of(argument));
        }
        return document;
    }

    private static CompletableFuture<Reply> reply(ObjectNode document) {
        return completedFuture(Reply.of(200, Reply.JSON, JsonMapper.shared().writeValueAsString(document)));
    }
}
