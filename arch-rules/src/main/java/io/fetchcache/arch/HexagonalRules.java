package io.fetchcache.arch;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.CompositeArchRule;
import com.tngtech.archunit.lang.syntax.elements.GivenClassesConjunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The boundaries of a hexagonal service with a cache, as ArchUnit rules over your own packages. Immutable.
 *
 * <pre>{@code
 * HexagonalRules.under("com.acme")
 *         .domain("com.acme.model")
 *         .transports("com.acme.rest", "com.acme.grpc")
 *         .cache("com.acme.cache")
 *         .app("com.acme.main")
 *         .check();
 * }</pre>
 *
 * <p>A package includes its subpackages, and the parts that you lack may be left out. A package that is named but
 * holds no class fails the check, so that a typo or a rename cannot switch a rule off.
 */
public final class HexagonalRules {
    private enum Part {
        DOMAIN,
        SHARED,
        CONVERTERS,
        TRANSPORTS,
        CACHE,
        BACKENDS,
        ENGINES,
        APP
    }

    private static final String NETWORK_CLIENTS =
            "(okhttp3|java\\.net\\.http|org\\.apache\\.hc)\\..*|java\\.net\\.\\w*(Socket|URLConnection)";

    private final String root;
    private final Map<Part, List<String>> packages;

    private HexagonalRules(String root, Map<Part, List<String>> packages) {
        this.root = root;
        this.packages = packages;
    }

    /** Rules for the code in {@code rootPackage}. */
    public static HexagonalRules under(String rootPackage) {
        return new HexagonalRules(rootPackage, Map.of());
    }

    /** Types and ports. They may use only the JDK and JSpecify's annotations. */
    public HexagonalRules domain(String... packageNames) {
        return with(Part.DOMAIN, packageNames);
    }

    /** Helpers that any part but the domain may use. Of the other parts, they see only the domain. */
    public HexagonalRules shared(String... packageNames) {
        return with(Part.SHARED, packageNames);
    }

    /** Code that turns bytes into documents. It opens no connection, and only engines and the app may use it. */
    public HexagonalRules converters(String... packageNames) {
        return with(Part.CONVERTERS, packageNames);
    }

    /** One package for each transport. Of the other parts, each sees only the domain and the shared helpers. */
    public HexagonalRules transports(String... packageNames) {
        return with(Part.TRANSPORTS, packageNames);
    }

    /** The caching logic. Of the other parts, it sees only the domain and the shared helpers. */
    public HexagonalRules cache(String... packageNames) {
        return with(Part.CACHE, packageNames);
    }

    /** The cache's stores. They see the domain, the shared helpers and the cache. */
    public HexagonalRules backends(String... packageNames) {
        return with(Part.BACKENDS, packageNames);
    }

    /** Whatever does the work behind the cache. It sees the domain, the shared helpers and the converters. */
    public HexagonalRules engines(String... packageNames) {
        return with(Part.ENGINES, packageNames);
    }

    /** The wiring: the only code that may use Guice, the OpenTelemetry SDK or environment variables. */
    public HexagonalRules app(String... packageNames) {
        return with(Part.APP, packageNames);
    }

    /**
     * Checks the classes under the root package, tests excepted.
     *
     * @throws AssertionError listing every violation
     */
    public void check() {
        check(new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages(root));
    }

    /**
     * Checks classes that you imported yourself.
     *
     * @throws AssertionError listing every violation
     */
    public void check(JavaClasses classes) {
        List<String> failures = new ArrayList<>();
        Stream.concat(Stream.of(root), packages.values().stream().flatMap(List::stream))
                .filter(name ->
                        classes.stream().noneMatch(type -> type.getName().startsWith(name + ".")))
                .forEach(name -> failures.add("No class was found in package '" + name + "'."));
        rules().stream()
                .map(rule -> rule.allowEmptyShould(true).evaluate(classes))
                .filter(result -> result.hasViolation())
                .forEach(result -> failures.add(result.getFailureReport().toString()));
        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
    }

    /** The rules one by one, for reporting or freezing them separately. */
    public List<ArchRule> rules() {
        return List.of(
                domainIsPure(),
                keepsAwayFrom(Part.TRANSPORTS, Part.CACHE, Part.BACKENDS, Part.ENGINES, Part.APP)
                        .as("no transport reaches the cache, a backend, an engine or the app"),
                transportsAreIndependent(),
                keepsAwayFrom(Part.CACHE, Part.BACKENDS, Part.TRANSPORTS, Part.ENGINES, Part.APP)
                        .as("the cache reaches no backend, transport, engine or the app"),
                keepsAwayFrom(Part.BACKENDS, Part.TRANSPORTS, Part.ENGINES, Part.APP)
                        .as("no backend reaches a transport, an engine or the app"),
                keepsAwayFrom(Part.ENGINES, Part.CACHE, Part.BACKENDS, Part.TRANSPORTS, Part.APP)
                        .as("no engine reaches the cache, a backend, a transport or the app"),
                keepsAwayFrom(
                                Part.SHARED,
                                Part.CONVERTERS,
                                Part.CACHE,
                                Part.BACKENDS,
                                Part.TRANSPORTS,
                                Part.ENGINES,
                                Part.APP)
                        .as("shared helpers reach only the domain"),
                keepsAwayFrom(Part.CONVERTERS, Part.CACHE, Part.BACKENDS, Part.TRANSPORTS, Part.ENGINES, Part.APP)
                        .as("no converter reaches the cache, a backend, a transport, an engine or the app"),
                noDependency(patterns(Part.TRANSPORTS, Part.CACHE, Part.BACKENDS), patterns(Part.CONVERTERS))
                        .as("only engines and the app reach a converter"),
                convertersStayOffline(),
                noClassOutsideApp()
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage("com.google.inject..", "io.opentelemetry.sdk..")
                        .as("Guice and the OpenTelemetry SDK stay in the app"),
                noClassOutsideApp()
                        .should()
                        .accessTargetWhere(target(name("getenv")).and(target(owner(equivalentTo(System.class)))))
                        .as("only the app reads the environment"),
                slices().matching(root + ".(**)").should().beFreeOfCycles().as("packages form no cycle"));
    }

    private ArchRule domainIsPure() {
        String[] allowed = Stream.concat(Arrays.stream(patterns(Part.DOMAIN)), Stream.of("java..", "org.jspecify.."))
                .toArray(String[]::new);
        return classes()
                .that()
                .resideInAnyPackage(patterns(Part.DOMAIN))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .as("the domain needs only the JDK")
                .allowEmptyShould(true);
    }

    private ArchRule convertersStayOffline() {
        return noClasses()
                .that()
                .resideInAnyPackage(patterns(Part.CONVERTERS))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(NETWORK_CLIENTS)
                .as("no converter uses the network")
                .allowEmptyShould(true);
    }

    private ArchRule transportsAreIndependent() {
        List<String> all = List.of(patterns(Part.TRANSPORTS));
        List<ArchRule> each = all.stream()
                .map(own -> noDependency(
                        new String[] {own},
                        all.stream().filter(other -> !other.equals(own)).toArray(String[]::new)))
                .toList();
        ArchRule combined = each.isEmpty() ? keepsAwayFrom(Part.TRANSPORTS) : CompositeArchRule.of(each);
        return combined.as("no transport reaches another");
    }

    private ArchRule keepsAwayFrom(Part part, Part... others) {
        return noDependency(patterns(part), patterns(others));
    }

    private static ArchRule noDependency(String[] from, String[] to) {
        return noClasses()
                .that()
                .resideInAnyPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .allowEmptyShould(true);
    }

    private GivenClassesConjunction noClassOutsideApp() {
        return noClasses().that().resideInAPackage(root + "..").and().resideOutsideOfPackages(patterns(Part.APP));
    }

    private String[] patterns(Part... parts) {
        return Arrays.stream(parts)
                .flatMap(part -> packages.getOrDefault(part, List.of()).stream())
                .map(name -> name + "..")
                .toArray(String[]::new);
    }

    private HexagonalRules with(Part part, String... packageNames) {
        Map<Part, List<String>> copy = new EnumMap<>(Part.class);
        copy.putAll(packages);
        // ArchUnit users write "com.acme.rest.." out of habit.
        copy.put(
                part,
                Arrays.stream(packageNames)
                        .map(name -> name.replaceFirst("\\.\\.$", ""))
                        .toList());
        return new HexagonalRules(root, copy);
    }
}
