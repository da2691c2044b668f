package io.fetchcache.domain;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The values that an {@link Option} takes.
 *
 * @param <T> their Java type
 */
public final class OptionType<T> {
    private static final Pattern NUMBER = Pattern.compile("\\+?\\d{1,30}(\\.\\d{0,30})?([eE]\\+?\\d{1,2})?");

    private final Class<T> javaType;
    private final List<String> choices;
    private final String expectation;
    private final Function<String, Optional<T>> reader;

    private OptionType(
            Class<T> javaType, List<String> choices, String expectation, Function<String, Optional<T>> reader) {
        this.javaType = javaType;
        this.choices = choices;
        this.expectation = expectation;
        this.reader = reader;
    }

    public static OptionType<Integer> atLeast(int min) {
        return wholeNumber(min, Integer.MAX_VALUE);
    }

    /** A number above {@code max} is read as {@code max}: whoever asks for too much wants all there is. */
    public static OptionType<Integer> wholeNumber(int min, int max) {
        return new OptionType<>(Integer.class, List.of(), "a whole number of " + min + " or more", text -> {
            if (!NUMBER.matcher(text).matches()) {
                return Optional.empty();
            }
            double number = Double.parseDouble(text);
            return number >= min && number == Math.rint(number)
                    ? Optional.of((int) Math.min(number, max))
                    : Optional.empty();
        });
    }

    public static OptionType<Boolean> flag() {
        return new OptionType<>(
                Boolean.class, List.of(), "true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "1", "yes" -> Optional.of(true);
                    case "false", "f", "0", "no" -> Optional.of(false);
                    default -> Optional.empty();
                });
    }

    public static <T> OptionType<T> oneOf(Class<T> javaType, List<T> values) {
        List<String> names = values.stream().map(Object::toString).toList();
        return new OptionType<>(
                javaType,
                names,
                "one of " + String.join(", ", names),
                text -> values.stream()
                        .filter(value -> value.toString().equalsIgnoreCase(text))
                        .findFirst());
    }

    public static OptionType<String> text() {
        return new OptionType<>(String.class, List.of(), "text", Optional::of);
    }

    public Class<T> javaType() {
        return javaType;
    }

    /** The only values allowed, or an empty list if they are not enumerated. */
    public List<String> choices() {
        return choices;
    }

    /** What a value must be, worded to follow "must be". */
    public String expectation() {
        return expectation;
    }

    /** Blank is absent. So is a zero where a count must be positive: models fill the numbers they do not need with it. */
    public boolean meansAbsent(String text) {
        return text.isEmpty()
                || (javaType == Integer.class
                        && (text.equals("0") || text.equals("0.0"))
                        && read(text).isEmpty());
    }

    /** The value that {@code text} spells, if it spells one. */
    public Optional<T> read(String text) {
        return reader.apply(text);
    }
}
