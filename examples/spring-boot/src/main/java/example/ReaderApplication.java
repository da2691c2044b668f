package example;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.engine.core.EngineRouter;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.page.PageEngine;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** A Spring Boot service that reads pages through fetchcache. Spring closes both beans when it stops. */
@SpringBootApplication
public class ReaderApplication {

    public static void main(String[] arguments) {
        SpringApplication.run(ReaderApplication.class, arguments);
    }

    /** The guard refuses private addresses, except those in the ranges that you name. */
    @Bean
    UpstreamClient upstreamClient(@Value("${reader.allowed-ranges:}") List<String> ranges) {
        return UpstreamClient.builder().guard(AddressGuard.allowing(ranges)).build();
    }

    @Bean
    CachingDispatcher dispatcher(UpstreamClient client) {
        Dispatcher engines = EngineRouter.builder(PageEngine.builder(client).build())
                .engine(HackerNewsEngine.builder(client).build())
                .build();
        return CachingDispatcher.builder(engines)
                .backend(MemoryBackend.builder().maxBytes(64 << 20).build())
                .build();
    }
}
