package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Outcome;
import io.fetchcache.support.ForwardingDispatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** A wrapper between the cache and the engines. */
class ForwardingTest extends CacheFixture {
    private final List<String> seen = new ArrayList<>();

    @Test
    void keepsSpellingsAndRevalidationAndSeesEveryFetch() {
        Dispatcher wrapper = new ForwardingDispatcher(origin) {
            @Override
            protected <T> CompletableFuture<T> around(FetchRequest request, Supplier<CompletableFuture<T>> proceed) {
                seen.add(request.url());
                return proceed.get();
            }

            @Override
            protected Document edit(Document document) {
                return Document.markdown(document.text() + "!").withHints(document.hints());
            }
        };
        cache = CachingDispatcher.builder(wrapper)
                .backend(backend)
                .clock(time)
                .timer(time)
                .build();
        storeAndExpire("text");

        CompletableFuture<Document> request = ask(URL + "?utm_source=x");
        assertThat(origin.last().validators()).contains(ETAG);
        origin.last().outcome().complete(new Outcome.NotModified());

        assertServed(request, "text!", "revalidated");
        assertThat(seen).containsExactly(URL, URL);
    }

    @Test
    void aLambdaThatHidesTheEnginesIsWarnedOfOnce() {
        Document thread = Document.markdown("text").with(Metadata.ENGINE, "forum");

        assertThat(warningsAfterTwoFetchesOf(thread)).singleElement().asString().contains("ForwardingDispatcher");
    }

    @Test
    void aLambdaThatFetchesByItselfIsNot() {
        assertThat(warningsAfterTwoFetchesOf(Document.markdown("text"))).isEmpty();
    }

    private List<String> warningsAfterTwoFetchesOf(Document document) {
        Logger logger = (Logger) LoggerFactory.getLogger(CachingDispatcher.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        cache = CachingDispatcher.builder(request -> CompletableFuture.completedFuture(document))
                .backend(backend)
                .build();
        try {
            now(ask(URL));
            now(ask(URL + "/2"));
        } finally {
            logger.detachAppender(log);
        }
        return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }
}
