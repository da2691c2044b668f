package io.fetchcache.app.settings;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.core.address.Proxies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The environment, read by the {@link SettingDefinitions}. Immutable, and every value in it has been checked. */
public final class Settings {
    /** What env files leave around names and values: blanks, a carriage return, a byte-order mark. */
    private static final Pattern PADDING = Pattern.compile("^[\\s\\h\\uFEFF]+|[\\s\\h\\uFEFF]+$");

    private final Map<String, String> environment;
    private final List<Setting<?>> known;
    private final Map<String, Object> values = new ConcurrentHashMap<>();

    private Settings(Map<String, String> environment, List<Setting<?>> known) {
        this.known = known;
        this.environment = environment;
    }

    /**
     * Reads and checks {@code variables}.
     *
     * @param more the settings that are defined elsewhere, such as those of the sites
     * @throws ConfigException with every bad value, not only the first
     */
    public static Settings read(Map<String, String> variables, SettingGroup... more) {
        Map<String, String> environment = new TreeMap<>();
        variables.forEach((name, value) -> {
            String text = unquoted(trimmed(value));
            if (!text.isEmpty()) {
                environment.put(trimmed(name), text);
            }
        });
        List<Setting<?>> known = new ArrayList<>(SettingDefinitions.all());
        Stream.of(more).forEach(group -> known.addAll(group.settings()));
        Settings settings = new Settings(environment, known);
        List<String> problems = new ArrayList<>();
        for (Setting<?> setting : known) {
            check(() -> settings.given(setting), setting + ": ", problems);
        }
        if (environment.keySet().stream().anyMatch(name -> name.matches("(?i)https?_proxy"))) {
            check(settings::proxies, "", problems);
        }
        if (problems.isEmpty()) {
            check(new BrowserChoice(settings)::program, SettingDefinitions.BROWSER + ": ", problems);
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
        return settings;
    }

    /** The value of a setting that has a default. */
    public <T> T get(Setting<T> setting) {
        return given(setting).orElseGet(() -> valueOf(setting, setting.defaultText()));
    }

    /** The value that the environment gives, if it gives one. */
    @SuppressWarnings("unchecked") // Each value was read by its own setting's type.
    public <T> Optional<T> given(Setting<T> setting) {
        return Optional.ofNullable(environment.get(setting.name())).map(text ->
                (T) values.computeIfAbsent(setting.name(), name -> valueOf(setting, text)));
    }

    /** These settings with one of them changed, as if the environment had given {@code text} for it. */
    public Settings with(Setting<?> setting, String text) {
        Map<String, String> changed = new TreeMap<>(environment);
        changed.put(setting.name(), text);
        return new Settings(changed, known);
    }

    /** What {@code HTTP_PROXY}, {@code HTTPS_PROXY} and {@code NO_PROXY} say, in either letter case. */
    public Proxies proxies() {
        return Proxies.of(inEitherCase("HTTP_PROXY"), inEitherCase("HTTPS_PROXY"), inEitherCase("NO_PROXY"));
    }

    /** Every variable that is not blank, for OpenTelemetry to read its own. */
    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    /** A sentence for each variable that has our prefix and is not a setting. */
    public List<String> warnings() {
        List<String> names = known.stream().map(Setting::name).toList();
        return environment.keySet().stream()
                .filter(name -> name.toUpperCase(Locale.ROOT).startsWith(Setting.PREFIX) && !names.contains(name))
                .map(name -> name + " is not a setting and has no effect. The nearest is "
                        + nearest(name.toUpperCase(Locale.ROOT), names) + ".")
                .toList();
    }

    private String inEitherCase(String name) {
        return environment.getOrDefault(name.toLowerCase(Locale.ROOT), environment.getOrDefault(name, ""));
    }

    private static <T> T valueOf(Setting<T> setting, String text) {
        ValueType<T> type = setting.type();
        return type.reader()
                .apply(text)
                .orElseThrow(() -> new ConfigException(setting + " must be " + type.expectation()
                        + (type.secret() ? "." : ", but is " + FetchException.quote(text) + ".")));
    }

    private static void check(Runnable reading, String subject, List<String> problems) {
        try {
            reading.run();
        } catch (ConfigException e) {
            problems.addAll(e.problems());
        } catch (IllegalArgumentException e) {
            problems.add(subject + e.getMessage());
        }
    }

    private static String nearest(String name, List<String> known) {
        // By shared letters rather than by edits, so that a name with a word left out finds its long form.
        return known.stream()
                .max(Comparator.comparingDouble(other -> (double) sharedLetters(name, other)
                        / (name.length() + other.length() - 2 * Setting.PREFIX.length())))
                .orElseThrow();
    }

    /** The length of the longest subsequence that two names share after their prefix. */
    private static int sharedLetters(String left, String right) {
        int[] row = new int[right.length() + 1];
        for (int i = Setting.PREFIX.length(); i < left.length(); i++) {
            int[] above = row.clone();
            for (int j = Setting.PREFIX.length(); j < right.length(); j++) {
                row[j + 1] = left.charAt(i) == right.charAt(j) ? above[j] + 1 : Math.max(row[j], above[j + 1]);
            }
        }
        return row[right.length()];
    }

    private static String trimmed(String text) {
        return PADDING.matcher(text).replaceAll("");
    }

    /** Docker's env files and cmd's {@code set} pass on the quotes that a shell would remove. */
    private static String unquoted(String text) {
        boolean quoted = text.length() >= 2
                && (text.startsWith("\"") || text.startsWith("'"))
                && text.charAt(text.length() - 1) == text.charAt(0);
        return quoted ? trimmed(text.substring(1, text.length() - 1)) : text;
    }
}
