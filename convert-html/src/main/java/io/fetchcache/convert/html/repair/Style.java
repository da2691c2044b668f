package io.fetchcache.convert.html.repair;

import java.util.List;
import java.util.Locale;

/** The {@linkplain Effect effects} of some CSS declarations, or of all those that apply to one element. */
final class Style {
    private static final long OFFSET =
            Effect.bits(Effect.FAR_BY_LEFT, Effect.FAR_BY_RIGHT, Effect.FAR_BY_TOP, Effect.FAR_BY_BOTTOM);
    private static final long OUT_OF_SIGHT = Effect.bits(
            Effect.FAR_BY_LEFT_MARGIN,
            Effect.FAR_BY_TOP_MARGIN,
            Effect.FAR_BY_INDENT,
            Effect.CLIPPED_AWAY,
            Effect.CLIPPED_BY_PATH,
            Effect.FILTERED_AWAY,
            Effect.TRANSFORMED_AWAY,
            Effect.SCALED_AWAY);
    private static final long NO_SIZE = Effect.bits(
            Effect.NO_HEIGHT, Effect.NO_MAX_HEIGHT, Effect.NO_LINE_HEIGHT, Effect.NO_WIDTH, Effect.NO_MAX_WIDTH);
    private static final long TAKES_ROOM = Effect.bits(Effect.STRETCHED, Effect.PADDED_IN_PROPORTION);
    private static final long FADED = Effect.bits(Effect.INVISIBLE, Effect.TRANSPARENT);
    private static final long SWITCHED_OFF = FADED | NO_SIZE | Effect.bits(Effect.NOT_DISPLAYED);
    private static final long NOTABLE = SWITCHED_OFF
            | OFFSET
            | OUT_OF_SIGHT
            | Effect.bits(Effect.TINY_FONT, Effect.STRUCK, Effect.KEEPS_SPACES, Effect.RAISED, Effect.LOWERED);

    /** The effects that were declared, whether they were turned on or off. */
    private long declared;

    private long on;
    private long important;
    /** The effects that a rule turns off in some other state of the page, such as {@code .pane.active}. */
    private long undoable;

    private int color = Colors.UNKNOWN;
    private int background = Colors.UNKNOWN;

    /** Reads declarations such as {@code color: red; display: none}. */
    static Style parse(String declarations, CssVariables variables) {
        Style style = new Style();
        String css = CssParser.withoutComments(declarations).toLowerCase(Locale.ROOT);
        for (String declaration : css.split(";", -1)) {
            int colon = declaration.indexOf(':');
            List<Effect> effects = colon < 0
                    ? List.of()
                    : Effect.of(declaration.substring(0, colon).strip());
            if (!effects.isEmpty()) {
                int bang = declaration.indexOf('!', colon);
                String value = variables.resolve(declaration
                        .substring(colon + 1, bang < 0 ? declaration.length() : bang)
                        .strip());
                for (Effect effect : effects) {
                    style.declare(effect, value);
                    style.important |= bang < 0 ? 0 : Effect.bits(effect);
                }
            }
        }
        return style;
    }

    private void declare(Effect effect, String value) {
        if (effect == Effect.COLOR) {
            color = Colors.parse(value);
        } else if (effect == Effect.BACKGROUND) {
            background = Colors.parse(value.contains("(") ? value : value.split(" ", 2)[0]);
        }
        long bit = Effect.bits(effect);
        if (effect.isCausedBy(value)) {
            declared |= bit;
            on |= bit;
        } else if (!effect.accumulates()) {
            declared |= bit;
            on &= ~bit;
        }
    }

    /** Lets {@code later} override this style, except where this one is {@code !important} and that one is not. */
    void cascade(Style later) {
        long taken = later.declared & (~important | later.important);
        on = (on & ~taken) | (later.on & taken);
        declared |= taken;
        important |= later.important & taken;
        color = (taken & Effect.bits(Effect.COLOR)) == 0 ? color : later.color;
        background = (taken & Effect.bits(Effect.BACKGROUND)) == 0 ? background : later.background;
    }

    /** Applies an element's inline style, which no rule for another state of the page can undo. */
    void cascadeInline(Style inline) {
        cascade(inline);
        undoable &= ~inline.on;
    }

    /** Notes a rule that applies in another state of the page. */
    void mayBecome(Style other) {
        undoable |= other.declared & ~other.on;
    }

    boolean declares(long effects) {
        return (declared & effects) != 0;
    }

    /** Whether it may hide text, strike it out, raise or lower it, or set it as code. */
    boolean isNotable() {
        return hasAny(NOTABLE);
    }

    /** The notable effects that are on, with the others on which their meaning depends. */
    long effectsInQuestion() {
        return (on & NOTABLE)
                | (hasAny(OFFSET) ? Effect.bits(Effect.POSITIONED) : 0)
                | (hasAny(NO_SIZE) ? Effect.bits(Effect.CLIPS_OVERFLOW) | TAKES_ROOM : 0)
                | (hasAny(FADED) ? Effect.bits(Effect.ANIMATED) : 0)
                | (has(Effect.KEEPS_SPACES) ? Effect.bits(Effect.MONOSPACE) : 0);
    }

    boolean isEmpty() {
        return declared == 0;
    }

    boolean has(Effect effect) {
        return hasAny(Effect.bits(effect));
    }

    private boolean hasAny(long effects) {
        return (on & effects) != 0;
    }

    boolean turnsOff(Effect effect) {
        return declares(Effect.bits(effect)) && !has(effect);
    }

    boolean isOffScreen() {
        return hasAny(OUT_OF_SIGHT) || (hasAny(OFFSET) && has(Effect.POSITIONED));
    }

    boolean isCollapsed() {
        return hasAny(NO_SIZE) && has(Effect.CLIPS_OVERFLOW) && !hasAny(TAKES_ROOM);
    }

    boolean isFaded() {
        return hasAny(FADED);
    }

    /** Whether it hides in one of the ways that a script or a click usually ends. */
    boolean isSwitchedOff() {
        return has(Effect.NOT_DISPLAYED) || isFaded() || isCollapsed();
    }

    /** Whether rules for another state of the page undo all that switches it off. */
    boolean canBeSwitchedOn() {
        return !hasAny(SWITCHED_OFF & ~undoable);
    }

    int color() {
        return color;
    }

    int background() {
        return background;
    }
}
