package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThatCode;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.fetchcache.arch.HexagonalRules;
import io.fetchcache.testing.Product;
import java.io.IOException;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class ArchitectureIT {
    private static final HexagonalRules RULES = HexagonalRules.under("io.fetchcache")
            .domain("io.fetchcache.domain")
            .shared("io.fetchcache.support", "io.fetchcache.excerpt", "io.fetchcache.transport", "io.fetchcache.server")
            .converters("io.fetchcache.convert")
            .transports("io.fetchcache.adapter.mcp", "io.fetchcache.adapter.webui", "io.fetchcache.adapter.http")
            .cache("io.fetchcache.cache")
            .backends("io.fetchcache.backend")
            .engines("io.fetchcache.engine")
            .app("io.fetchcache.app");

    @Test
    void theProductKeepsItsBoundaries() throws IOException {
        try (JarFile jar = new JarFile(Product.JAR.toFile())) {
            JavaClasses shipped = new ClassFileImporter()
                    .withImportOption(location -> location.contains("!/io/fetchcache/"))
                    .importJar(jar);

            assertThatCode(() -> RULES.check(shipped)).doesNotThrowAnyException();
        }
    }
}
