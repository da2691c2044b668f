package io.fetchcache.convert.html.repair;

import java.util.Locale;
import java.util.regex.Pattern;

/** What CSS declarations do to the visibility and meaning of text. Every other property is ignored. */
final class Style {
    // Effects, as bits.
    static final int NOT_DISPLAYED = 1;
    static final int INVISIBLE = 1 << 1;
    static final int TRANSPARENT = 1 << 2;
    static final int TINY_FONT = 1 << 3;
    static final int OFF_SCREEN = 1 << 4;
    static final int NO_HEIGHT = 1 << 5;
    static final int NO_WIDTH = 1 << 6;
    static final int CLIPS_OVERFLOW = 1 << 7;
    static final int ANIMATED = 1 << 8;
    static final int STRUCK = 1 << 9;
    static final int KEEPS_SPACES = 1 << 10;
    static final int MONOSPACE = 1 << 11;
    static final int COLOR = 1 << 12;
    static final int BACKGROUND = 1 << 13;
    static final int PADDED = 1 << 14;

    static final int RAISED = 1 << 15;
    static final int LOWERED = 1 << 16;
    static final int NEVER_WRAPS = 1 << 17;

    /** The effects that make an element worth a closer look. */
    static final int NOTABLE = NOT_DISPLAYED
            | INVISIBLE
            | TRANSPARENT
            | TINY_FONT
            | OFF_SCREEN
            | NO_HEIGHT
            | NO_WIDTH
            | STRUCK
            | KEEPS_SPACES
            | RAISED
            | LOWERED;

    private static final double MAX_TINY_PIXELS = 3;
    private static final double MIN_OFF_SCREEN_PIXELS = 500;
    private static final Pattern CLIPPED_AWAY =
            Pattern.compile("rect\\(([01](px)?[, ]*){4}\\)|inset\\((50|100)%\\)|opacity\\(0\\)|circle\\(0(px|%)?\\)");
    private static final Pattern TRANSFORMED_AWAY = Pattern.compile("scale[xy]?\\(0\\)|translate[xy]?\\(-\\d{4,}px.*");
    private static final Pattern MONOSPACE_FONT = Pattern.compile("mono|courier|consolas|menlo|monaco");

    /** The effects that were declared, whether they were turned on or off. */
    private int declared;

    private int on;
    private int important;
    /** The effects that a rule turns off in some other state of the page, such as {@code .pane.active}. */
    private int undoable;

    private int color = Colors.UNKNOWN;
    private int background = Colors.UNKNOWN;

    /** Reads declarations such as {@code color: red; display: none}. */
    static Style parse(String declarations) {
        Style style = new Style();
        for (int start = 0, end; start < declarations.length(); start = end + 1) {
            end = declarations.indexOf(';', start);
            end = end < 0 ? declarations.length() : end;
            String declaration = declarations.substring(start, end);
            int colon = declaration.indexOf(':');
            if (colon > 0 && !declaration.startsWith("-")) {
                style.read(declaration.substring(0, colon).strip().toLowerCase(Locale.ROOT), declaration, colon + 1);
            }
        }
        return style;
    }

    private void read(String property, String declaration, int valueStart) {
        int effect = switch (property) {
            case "display" -> NOT_DISPLAYED;
            case "visibility", "content-visibility" -> INVISIBLE;
            case "opacity" -> TRANSPARENT;
            case "font-size", "font" -> TINY_FONT;
            case "left", "right", "top", "margin-left", "text-indent", "clip", "clip-path" -> OFF_SCREEN;
            case "filter" -> declaration.contains("opacity(0)") ? OFF_SCREEN : 0;
            case "height", "max-height" -> NO_HEIGHT;
            case "width", "max-width" -> NO_WIDTH;
            case "overflow", "overflow-y" -> CLIPS_OVERFLOW;
            case "transform", "transition", "animation", "animation-name", "will-change" -> ANIMATED;
            case "text-decoration", "text-decoration-line" -> STRUCK;
            case "white-space" -> KEEPS_SPACES;
            case "font-family" -> MONOSPACE;
            case "vertical-align" -> declaration.contains("sub") ? LOWERED : RAISED;
            case "color" -> COLOR;
            case "background", "background-color", "background-image" -> BACKGROUND;
            case "padding-top", "padding-bottom" -> PADDED;
            default -> 0;
        };
        if (effect == 0) {
            return;
        }
        int bang = declaration.indexOf('!', valueStart);
        String value = declaration
                .substring(valueStart, bang < 0 ? declaration.length() : bang)
                .strip()
                .toLowerCase(Locale.ROOT);
        if (property.equals("transform") && TRANSFORMED_AWAY.matcher(value).matches()) {
            effect = OFF_SCREEN;
            value = "inset(50%)";
        }
        boolean isOn = read(effect, value) || (property.equals("left") && value.equals("-100%"));
        if (effect == KEEPS_SPACES && value.equals("pre")) {
            effect |= NEVER_WRAPS;
        }
        // Several properties can cause one of these, so a harmless value of one does not undo another.
        if (isOn || (effect & (OFF_SCREEN | ANIMATED | PADDED)) == 0) {
            boolean limit = !isOn && property.startsWith("max-");
            declared |= effect;
            on = isOn ? on | effect : limit ? on : on & ~effect;
            important |= bang < 0 ? 0 : effect;
        }
    }

    private boolean read(int effect, String value) {
        return switch (effect) {
            case NOT_DISPLAYED -> value.equals("none");
            case INVISIBLE -> value.equals("hidden") || value.equals("collapse");
            case TRANSPARENT -> pixels(value) <= 0.05;
            case TINY_FONT -> pixels(value.split("/", 2)[0]) <= MAX_TINY_PIXELS;
            case OFF_SCREEN ->
                value.endsWith(")")
                        ? CLIPPED_AWAY.matcher(value).matches()
                        : pixels(value) <= -MIN_OFF_SCREEN_PIXELS || pixels(value) >= 8 * MIN_OFF_SCREEN_PIXELS;
            case NO_HEIGHT, NO_WIDTH -> pixels(value) <= (value.endsWith("%") ? 0 : 1);
            case CLIPS_OVERFLOW -> value.equals("hidden") || value.equals("clip");
            case STRUCK -> value.contains("line-through");
            case KEEPS_SPACES -> value.equals("pre") || value.equals("pre-wrap") || value.equals("break-spaces");
            case MONOSPACE -> MONOSPACE_FONT.matcher(value).find();
            case RAISED, LOWERED -> value.startsWith("su");
            case PADDED -> !value.startsWith("0");
            case COLOR -> {
                color = Colors.parse(value);
                yield true;
            }
            case BACKGROUND -> {
                background = Colors.parse(value.contains("(") ? value : value.split(" ", 2)[0]);
                yield background != Colors.TRANSPARENT && !value.equals("none");
            }
            default -> !value.equals("none");
        };
    }

    /** The length that a value starts with. It is NaN, for which every comparison is false, if there is none. */
    private static double pixels(String value) {
        double number = 0;
        double scale = 0;
        int first = value.startsWith("-") ? 1 : 0;
        int end = first;
        for (char c; end < value.length() && ((c = value.charAt(end)) == '.' || (c >= '0' && c <= '9')); end++) {
            scale = c == '.' ? 1 : scale * 10;
            number = c == '.' ? number : number * 10 + (c - '0');
        }
        double unit = switch (value.substring(end).split(" ", 2)[0]) {
            case "em", "rem", "vw", "vh", "cm", "in" -> 16;
            case "%" -> 0.16;
            default -> 1;
        };
        return end == first ? Double.NaN : (first == 1 ? -unit : unit) * number / Math.max(1, scale);
    }

    /** Lets {@code later} override this style, except where this one is {@code !important} and that one is not. */
    void cascade(Style later) {
        int taken = later.declared & (~important | later.important);
        on = (on & ~taken) | (later.on & taken);
        declared |= taken;
        important |= later.important;
        color = (taken & COLOR) == 0 ? color : later.color;
        background = (taken & BACKGROUND) == 0 ? background : later.background;
    }

    /** Notes a rule that applies in another state of the page. */
    void mayBecome(Style other) {
        undoable |= other.declared & ~other.on;
    }

    /** Forgets the other states for what {@code inline} turns on, since a rule cannot override an inline style. */
    void pin(Style inline) {
        undoable &= ~inline.on;
    }

    boolean declares(int effects) {
        return (declared & effects) != 0;
    }

    /** The notable effects that are on, with the others on which their meaning depends. */
    int effectsInQuestion() {
        return (on & NOTABLE)
                | (has(NO_HEIGHT | NO_WIDTH) ? CLIPS_OVERFLOW | PADDED : 0)
                | (has(INVISIBLE | TRANSPARENT) ? ANIMATED : 0)
                | (has(KEEPS_SPACES) ? MONOSPACE : 0);
    }

    boolean isEmpty() {
        return declared == 0;
    }

    /** Whether any of the effects is on. */
    boolean has(int effects) {
        return (on & effects) != 0;
    }

    boolean turnsOff(int effects) {
        return (declared & ~on & effects) != 0;
    }

    boolean isUndoable(int effects) {
        return (on & effects & ~undoable) == 0;
    }

    int color() {
        return color;
    }

    int background() {
        return background;
    }
}
