package io.fetchcache.convert.html.repair;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a CSS property can do to the visibility or meaning of text. Each effect names its properties and the values
 * that turn it on. Any other value of those properties turns it off.
 */
enum Effect {
    NOT_DISPLAYED("display", "none"::equals),
    INVISIBLE("visibility content-visibility", Set.of("hidden", "collapse")::contains),
    TRANSPARENT("opacity", CssValues::isNearZero),
    TINY_FONT("font-size font", CssValues::isTinyFont),

    POSITIONED("position", value -> !value.equals("static")),
    FAR_BY_LEFT("left", value -> CssValues.isPastSide(value) || value.equals("-100%")),
    FAR_BY_RIGHT("right", CssValues::isPastSide),
    FAR_BY_TOP("top", CssValues::isPastTop),
    FAR_BY_BOTTOM("bottom", CssValues::isPastSide),
    FAR_BY_LEFT_MARGIN("margin-left", CssValues::isPastSide),
    FAR_BY_TOP_MARGIN("margin-top", value -> value.startsWith("-") && CssValues.isPastSide(value)),
    FAR_BY_INDENT("text-indent", CssValues::isPastSide),
    CLIPPED_AWAY("clip", CssValues::isEmptyShape),
    CLIPPED_BY_PATH("clip-path", CssValues::isEmptyShape),
    FILTERED_AWAY("filter", value -> value.contains("opacity(0)")),
    TRANSFORMED_AWAY("transform", CssValues::isVanishingTransform),
    SCALED_AWAY("scale", CssValues::isNearZero),

    NO_HEIGHT("height", CssValues::isNoSize),
    NO_MAX_HEIGHT("max-height", CssValues::isNoSize),
    NO_LINE_HEIGHT("line-height", value -> CssValues.pixels(value) == 0),
    NO_WIDTH("width", CssValues::isNoSize),
    NO_MAX_WIDTH("max-width", CssValues::isNoSize),
    CLIPS_OVERFLOW("overflow overflow-y", Set.of("hidden", "clip")::contains),
    /** A box of no size still takes up room. Padding is the usual way to give a video its proportions. */
    STRETCHED("min-height min-width flex flex-grow padding-top padding-bottom", value -> CssValues.pixels(value) > 0),
    PADDED_IN_PROPORTION("padding", value -> value.contains("%")),
    ANIMATED("transform transition animation animation-name will-change", value -> !value.equals("none")),

    STRUCK("text-decoration text-decoration-line", value -> value.contains("line-through")),
    KEEPS_SPACES("white-space", Set.of("pre", "pre-wrap", "break-spaces")::contains),
    NEVER_WRAPS("white-space", "pre"::equals),
    MONOSPACE("font-family", CssValues::isMonospace),
    RAISED("vertical-align", "super"::equals),
    LOWERED("vertical-align", "sub"::equals),

    COLOR("color -webkit-text-fill-color", value -> true),
    BACKGROUND(
            "background background-color background-image",
            value -> !value.equals("none") && Colors.parse(value) != Colors.TRANSPARENT),
    OUTLINED("text-shadow -webkit-text-stroke -webkit-text-stroke-width", value -> !value.equals("none"));

    private static final Map<String, List<Effect>> BY_PROPERTY = new HashMap<>();

    static {
        for (Effect effect : values()) {
            for (String property : effect.properties.split(" ", -1)) {
                BY_PROPERTY
                        .computeIfAbsent(property, unused -> new ArrayList<>())
                        .add(effect);
            }
        }
    }

    private final String properties;

    @SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
    private final Predicate<String> test;

    Effect(String properties, Predicate<String> test) {
        this.properties = properties;
        this.test = test;
    }

    /** The effects of a property. Most properties have none. */
    static List<Effect> of(String property) {
        return BY_PROPERTY.getOrDefault(property, List.of());
    }

    /** A set of effects, with one bit for each. */
    @SuppressWarnings("EnumOrdinal")
    static long bits(Effect... effects) {
        long bits = 0;
        for (Effect effect : effects) {
            bits |= 1L << effect.ordinal();
        }
        return bits;
    }

    boolean isCausedBy(String value) {
        return test.test(value);
    }

    /** Whether it has several independent properties, so that a harmless value of one does not undo another. */
    boolean accumulates() {
        return this == STRETCHED || this == ANIMATED || this == OUTLINED;
    }
}
