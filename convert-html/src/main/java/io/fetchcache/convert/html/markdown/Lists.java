package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.html.markdown.Blocks.Gap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import org.jsoup.nodes.Element;

/** Numbers and nests list items. */
final class Lists {
    private static final int MAX_NUMBER = 999_999_999;

    private static final class Level {
        boolean ordered;
        char style = '1';
        int next;
        int step;
        String indent = "";
    }

    private final Blocks blocks;
    private final Deque<Level> levels = new ArrayDeque<>();

    Lists(Blocks blocks) {
        this.blocks = blocks;
    }

    Runnable enterList(Element list) {
        Level level = new Level();
        level.ordered = list.nameIs("ol");
        if (level.ordered) {
            boolean reversed = list.hasAttr("reversed");
            level.step = reversed ? -1 : 1;
            level.next = Nearby.number(list, "start", reversed ? list.childrenSize() : 1);
            level.style = list.attr("type").length() == 1 ? list.attr("type").charAt(0) : '1';
        }
        Level outer = levels.peek();
        blocks.separate(outer != null ? Gap.LINE : Gap.BLANK_LINE);
        // Editors put a sublist beside its item, not inside it.
        Element before = list.previousElementSibling();
        boolean adopted =
                outer != null && before != null && before.nameIs("li") && blocks.enter(outer.indent, outer.indent);
        levels.push(level);
        return () -> {
            levels.pop();
            if (adopted) {
                blocks.leave(Gap.LINE);
            } else {
                blocks.separate(Gap.BLANK_LINE);
            }
        };
    }

    Runnable enterItem(Element item) {
        Level level = levels.isEmpty() ? new Level() : levels.element();
        String marker = "- ";
        String label = "";
        if (level.ordered) {
            int number = Nearby.number(item, "value", level.next);
            level.next = number + level.step;
            label = label(number, level.style);
            marker = label.isEmpty() ? number + ". " : marker;
        }
        level.indent = " ".repeat(marker.length());
        boolean entered = blocks.enter(marker, level.indent);
        blocks.paragraph().label(label.isEmpty() ? "" : label + ". ");
        return () -> {
            blocks.paragraph().label("");
            if (entered) {
                blocks.leave(Gap.LINE);
            } else {
                blocks.separate(Gap.LINE);
            }
        };
    }

    /** Writes the box of a task list's item, and says whether the input was one. */
    boolean checkbox(Element input) {
        boolean task = !levels.isEmpty() && input.attr("type").equals("checkbox") && input.hasAttr("disabled");
        if (task) {
            blocks.paragraph().text(input.hasAttr("checked") ? "[x] " : "[ ] ");
        }
        return task;
    }

    /** What Markdown cannot count in, such as the (b) that a contract's text refers to. Empty if it can. */
    private static String label(int number, char style) {
        if (number < 0 || number > MAX_NUMBER) {
            return Integer.toString(number);
        }
        String label = switch (Character.toLowerCase(style)) {
            case 'a' -> number >= 1 && number <= 26 ? String.valueOf((char) ('a' + number - 1)) : "";
            case 'i' -> number >= 1 && number < 40 ? roman(number) : "";
            default -> "";
        };
        return Character.isUpperCase(style) ? label.toUpperCase(Locale.ROOT) : label;
    }

    private static String roman(int number) {
        String[] units = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
        return "x".repeat(number / 10) + units[number % 10];
    }
}
