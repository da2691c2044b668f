package example;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchRequest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ReaderController {
    record Page(String markdown, Map<String, String> metadata) {}

    private final Dispatcher dispatcher;

    ReaderController(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    @GetMapping("/read")
    CompletableFuture<Page> read(@RequestParam String url) {
        return dispatcher
                .dispatch(FetchRequest.of(url))
                .thenApply(document -> new Page(document.text().toString(), document.metadata()));
    }
}
