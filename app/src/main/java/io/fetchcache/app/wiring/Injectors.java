package io.fetchcache.app.wiring;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.ProvisionException;
import com.google.inject.util.Modules;
import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.MemoryBudget;
import java.util.List;

/** Creates the Guice injector over all our modules, and gets objects from it. Each is built when first needed. */
final class Injectors {
    static {
        // Guice would generate classes through sun.misc.Unsafe, which is slow to start and warns from Java 24 on.
        System.setProperty("guice_bytecode_gen_option", "DISABLED");
        System.setProperty("guice_include_stack_traces", "OFF");
    }

    private Injectors() {}

    static Injector create(
            Settings settings,
            Telemetry telemetry,
            Cleanup cleanup,
            MemoryBudget memory,
            Excerpts excerpts,
            List<Module> extensions) {
        Module given = binder -> {
            binder.requireExplicitBindings();
            binder.disableCircularProxies();
            binder.bind(Cleanup.class).toInstance(cleanup);
            binder.bind(Excerpts.class).toInstance(excerpts);
            binder.bind(Settings.class).toInstance(settings);
            binder.bind(Telemetry.class).toInstance(telemetry);
            binder.bind(MemoryBudget.class).toInstance(memory);
        };
        return Guice.createInjector(
                given, new EngineModule(), new CacheModule(), new ServerModule(), Modules.combine(extensions));
    }

    static <T> T get(Injector injector, Class<T> type) {
        try {
            return injector.getInstance(type);
        } catch (ProvisionException e) {
            // That is how a module's builder refuses a setting.
            throw e.getCause() instanceof IllegalArgumentException refusal
                    ? new ConfigException(String.valueOf(refusal.getMessage()))
                    : e;
        }
    }
}
