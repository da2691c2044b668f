package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.transport.Route;
import io.javalin.http.UnauthorizedResponse;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrdinaryBindingTest extends BindingContract {
    @Override
    JavalinRoutes plugin(List<Route> routes) {
        return JavalinRoutes.of(routes);
    }

    @Test
    void theApplicationsBeforeHandlersGuardTheRoutesAndMayReadTheBody() {
        Dispatcher dispatcher = request -> completedFuture(Document.markdown("of " + request.url()));
        try (TestServer guarded = new TestServer(config -> {
            config.router.contextPath = "/team";
            config.routes.before(context -> {
                if (!context.body().contains("allowed")) {
                    throw new UnauthorizedResponse();
                }
            });
            config.registerPlugin(JavalinRoutes.of(RestApi.of(dispatcher).routes()));
        })) {
            assertThat(guarded.send("POST", "/team/v1/fetch", "{\"url\":\"other\"}")
                            .statusCode())
                    .isEqualTo(401);
            assertThat(guarded.send("POST", "/team/v1/fetch", "{\"url\":\"allowed\"}")
                            .body())
                    .contains("of allowed");
        }
    }

    @Test
    void theApplicationKeepsItsOwnErrorPages() {
        HttpResponse<String> reply = server.get("/nowhere");

        assertThat(reply.statusCode()).isEqualTo(404);
        assertThat(reply.body()).doesNotContain("retryable");
    }
}
