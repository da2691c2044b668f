package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class EngineRouterTest {
    private static final FetchRequest THREAD = FetchRequest.of("forum.example/t/1?utm_source=feed");
    private final FetchException down = new FetchException(Reason.SITE_ERROR, "down");

    private final ScriptedEngine pages = new ScriptedEngine("page", "http");
    private final ScriptedEngine forum = new ScriptedEngine("forum", "https://forum.example/");
    private final EngineRouter router =
            EngineRouter.builder(pages).engine(forum).build();

    @Test
    void givesAUrlToTheEngineThatClaimsItAndTheRestToPages() {
        Document thread = router.dispatch(THREAD).join();

        assertThat(thread.metadata())
                .containsEntry("source", THREAD.url())
                .containsEntry("engine", "forum")
                .containsEntry("version", thread.text().version());
        assertThat(forum.fetched).containsExactly("https://forum.example/t/1");
        assertThat(router.dispatch(FetchRequest.of("other.example")).join().metadata())
                .containsEntry("engine", "page");
    }

    @Test
    void aBadUrlFailsTheFutureAndReachesNoEngine() {
        assertThat(failureOf(router.dispatch(FetchRequest.of("the pricing page")))
                        .reason())
                .isEqualTo(Reason.INVALID_REQUEST);
        assertThat(pages.fetched).isEmpty();
    }

    @Test
    void aBlankDocumentIsThinContent() {
        pages.answer = answer(" \n");

        assertThat(failureOf(router.dispatch(FetchRequest.of("other.example"))).reason())
                .isEqualTo(Reason.THIN_CONTENT);
        assertThat(pages.fetched).hasSize(1);
    }

    @Test
    void rendersThePageWhileAnEngineFailsAndTheRealThingAfterwards() {
        forum.answer = CompletableFuture.failedFuture(down);
        // Resolved twice, as by a decorator: the default format must not pass for one that the caller named.
        Outcome outcome = router.fetch(router.resolve(router.resolve(THREAD)), Optional.empty())
                .join();

        assertThat(outcome).isInstanceOfSatisfying(Outcome.FellBack.class, fellBack -> {
            assertThat(fellBack.cause()).isSameAs(down);
            assertThat(fellBack.document().text()).hasToString("page");
            assertThat(fellBack.document().metadata())
                    .containsEntry("fallback_from", "forum")
                    .containsEntry("fallback_reason", "site_error");
            assertThat(fellBack.document().preamble())
                    .startsWith("> Note: the dedicated forum engine failed (site_error)");
        });
        forum.answer = answer("thread");
        assertThat(router.dispatch(THREAD).join().metadata()).doesNotContainKeys("fallback_from", "notice");
    }

    @Test
    void namingAFormatForbidsTheFallback() {
        forum.answer = CompletableFuture.failedFuture(down);

        assertThat(failureOf(router.dispatch(
                        FetchRequest.of(THREAD.url(), EngineOptions.NONE.with(Option.FORMAT, Format.MARKDOWN)))))
                .isSameAs(down);
        assertThat(pages.fetched).isEmpty();
    }

    @Test
    void anEngineMayForbidTheFallback() {
        forum.answer = CompletableFuture.failedFuture(new FetchException(Reason.BOT_BLOCK, "blocked"));

        assertThat(failureOf(router.dispatch(THREAD)).reason()).isEqualTo(Reason.BOT_BLOCK);
        assertThat(pages.fetched).isEmpty();
    }

    @Test
    void whenTheFallbackFailsTooTheFirstFailureIsReported() {
        forum.answer = CompletableFuture.failedFuture(down);
        pages.answer = answer("");

        assertThat(failureOf(router.dispatch(THREAD))).isSameAs(down);
    }

    @Test
    void leavingCancelsTheEngineAndStartsNoFallback() {
        forum.answer = new CompletableFuture<>();

        router.dispatch(THREAD).cancel(false);

        assertThat(forum.answer).isCancelled();
        assertThat(pages.fetched).isEmpty();
    }

    private static CompletableFuture<Outcome> answer(String text) {
        return CompletableFuture.completedFuture(new Outcome.Fetched(Document.markdown(text)));
    }

    private static final class ScriptedEngine implements Engine {
        final List<String> fetched = new ArrayList<>();
        CompletableFuture<Outcome> answer;
        private final String name;
        private final String prefix;

        ScriptedEngine(String name, String prefix) {
            this.name = name;
            this.prefix = prefix;
            this.answer = answer(name);
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Optional<FetchRequest> claim(FetchRequest request) {
            EngineOptions options =
                    request.options().withDefaults(EngineOptions.NONE.with(Option.FORMAT, Format.MARKDOWN));
            return Optional.of(new FetchRequest(request.url(), options, name))
                    .filter(claim -> claim.url().startsWith(prefix));
        }

        @Override
        public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
            fetched.add(claimed.url());
            return answer;
        }

        @Override
        public boolean allowsFallbackAfter(FetchException failure) {
            return failure.reason() != Reason.BOT_BLOCK;
        }
    }
}
