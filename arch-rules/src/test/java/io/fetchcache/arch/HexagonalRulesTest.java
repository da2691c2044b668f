package io.fetchcache.arch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles a small service that keeps every rule, with one line planted in it that breaks one. */
class HexagonalRulesTest {
    private static final HexagonalRules RULES = HexagonalRules.under("acme")
            .domain("acme.model")
            .shared("acme.util")
            .converters("acme.pdf")
            .transports("acme.rest", "acme.grpc..")
            .cache("acme.cache")
            .backends("acme.disk")
            .engines("acme.reader")
            .app("acme.main");

    private static final Map<String, String> MEMBERS_BY_PACKAGE = Map.ofEntries(
            Map.entry("acme.model", "java.util.List<String> lines; int[] offsets;"),
            Map.entry("acme.rest", "acme.model.Part model;"),
            Map.entry("acme.grpc", "acme.model.Part model; acme.util.Part util;"),
            Map.entry("acme.cache", "acme.model.Part model;"),
            Map.entry("acme.disk", "acme.cache.Part cache;"),
            Map.entry("acme.reader", "acme.model.Part model; acme.pdf.Part pdf;"),
            Map.entry(
                    "acme.main",
                    "acme.rest.Part rest; com.google.inject.Part guice; String home = System.getenv(\"HOME\");"),
            Map.entry("acme.util", ""),
            Map.entry("com.google.inject", ""),
            Map.entry("io.opentelemetry.sdk", ""),
            Map.entry("acme.pdf", "acme.util.Part util; java.net.URI base;"));

    @TempDir
    Path folder;

    @Test
    void aServiceThatKeepsItsBoundariesPasses() throws IOException {
        JavaClasses classes = compileWith("acme.util", "");

        assertThatCode(() -> RULES.check(classes)).doesNotThrowAnyException();
        assertThatCode(() -> RULES.rules().forEach(rule -> rule.check(classes))).doesNotThrowAnyException();
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', textBlock = """
            acme.model  | acme.util.Part planted;           | the domain needs only the JDK
            acme.rest   | acme.cache.Part planted;          | no transport reaches the cache
            acme.rest   | acme.disk.Part planted;           | no transport reaches the cache, a backend
            acme.rest   | acme.reader.Part planted;         | no transport reaches the cache, a backend, an engine
            acme.rest   | acme.grpc.Part planted;           | no transport reaches another
            acme.cache  | acme.disk.Part planted;           | the cache reaches no backend
            acme.cache  | acme.rest.Part planted;           | the cache reaches no backend, transport
            acme.disk   | acme.reader.Part planted;         | no backend reaches
            acme.reader | acme.cache.Part planted;          | no engine reaches the cache
            acme.cache  | com.google.inject.Part planted;   | Guice and the OpenTelemetry SDK stay in the app
            acme.reader | io.opentelemetry.sdk.Part planted;| Guice and the OpenTelemetry SDK stay in the app
            acme.reader | Object planted = System.getenv(); | only the app reads the environment
            acme.disk   | java.util.function.UnaryOperator<String> planted = System::getenv; | only the app reads
            acme.util   | acme.cache.Part planted;          | shared helpers reach only the domain
            acme.pdf    | acme.cache.Part planted;          | no converter reaches the cache
            acme.pdf    | java.net.http.HttpClient planted; | no converter uses the network
            acme.pdf    | java.net.Socket planted;          | no converter uses the network
            acme.rest   | acme.pdf.Part planted;            | only engines and the app reach a converter
            acme.util   | acme.grpc.Part planted;           | packages form no cycle
            """)
    void eachRuleFailsOnItsViolation(String where, String planted, String rule) throws IOException {
        JavaClasses classes = compileWith(where, planted);

        assertThatThrownBy(() -> RULES.check(classes))
                .hasMessageContaining("Rule '" + rule)
                .hasMessageContaining(where + ".Part");
    }

    @Test
    void aMisspeltPackageFailsRatherThanSwitchingItsRulesOff() throws IOException {
        JavaClasses classes = compileWith("acme.util", "");

        assertThatThrownBy(() -> RULES.cache("acme.cahce").check(classes))
                .hasMessage("No class was found in package 'acme.cahce'.");
    }

    @Test
    void partsThatAServiceLacksMayBeLeftOut() throws IOException {
        JavaClasses classes = compileWith("acme.util", "");
        HexagonalRules few = HexagonalRules.under("acme").domain("acme.model").app("acme.main");

        assertThatCode(() -> few.rules().forEach(rule -> rule.check(classes))).doesNotThrowAnyException();
    }

    private JavaClasses compileWith(String where, String planted) throws IOException {
        Map<String, String> members = new HashMap<>(MEMBERS_BY_PACKAGE);
        members.merge(where, planted, String::concat);
        Path classes = folder.resolve("classes");
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
        for (Map.Entry<String, String> part : members.entrySet()) {
            Path source = Files.createDirectories(folder.resolve(part.getKey())).resolve("Part.java");
            Files.writeString(source, "package %s; public class Part { %s }".formatted(part.getKey(), part.getValue()));
            arguments.add(source.toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return new ClassFileImporter().importPath(classes);
    }
}
