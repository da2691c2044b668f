package io.fetchcache.convert.office;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Works out the labels of a Word document's list items and numbered headings, which the file does not store. */
final class DocxNumbering {
    private static final Pattern PLACEHOLDER = Pattern.compile("%([1-9])");
    private static final Map<String, String> FORMATS =
            Map.of("lowerLetter", "a", "upperLetter", "A", "lowerRoman", "i", "upperRoman", "I");

    private final Map<String, XmlElement> lists = new HashMap<>();
    private final Map<String, XmlElement> definitions = new HashMap<>();
    private final Map<String, ListCounter> counters = new HashMap<>();
    private final Set<String> startedLevels = new HashSet<>();

    DocxNumbering(XmlElement numbering) {
        numbering.children("num").forEach(list -> lists.put(list.attr("numId"), list));
        Map<String, XmlElement> byListStyle = new HashMap<>();
        numbering
                .children("abstractNum")
                .forEach(one -> byListStyle.put(one.child("styleLink").attr("val"), one));
        for (XmlElement one : numbering.children("abstractNum")) {
            // A definition may hold nothing but the name of a list style, which another one defines.
            XmlElement link = one.child("numStyleLink");
            definitions.put(
                    one.attr("abstractNumId"), link.exists() ? byListStyle.getOrDefault(link.attr("val"), one) : one);
        }
    }

    /** Counts a paragraph and gives its label, which is empty for a bullet. Gives nothing if it is in no list. */
    Optional<String> next(String listId, int level) {
        XmlElement list = lists.get(listId);
        if (list == null) {
            return Optional.empty();
        }
        // Lists that share a definition count on from each other, unless one overrides the start.
        ListCounter counter =
                counters.computeIfAbsent(list.child("abstractNumId").attr("val"), id -> new ListCounter());
        if (startedLevels.add(listId + "/" + level)
                && override(list, level).child("startOverride").exists()) {
            counter.restart(level);
        }
        counter.count(level, start(list, level));
        XmlElement definition = definition(list, level);
        if (format(definition).equals("bullet")) {
            return Optional.of("");
        }
        String label = PLACEHOLDER
                .matcher(definition.child("lvlText").attr("val"))
                .replaceAll(placeholder -> {
                    int named = Integer.parseInt(placeholder.group(1)) - 1;
                    String format = format(definition(list, named));
                    return format.equals("none")
                            ? ""
                            : counter.number(named, start(list, named), FORMATS.getOrDefault(format, "1"));
                });
        return Optional.of(label.strip()).filter(text -> !text.isEmpty());
    }

    private int start(XmlElement list, int level) {
        return override(list, level)
                .child("startOverride")
                .number("val", definition(list, level).child("start").number("val", 1));
    }

    private XmlElement definition(XmlElement list, int level) {
        XmlElement own = override(list, level).child("lvl");
        return own.exists()
                ? own
                : atLevel(
                        definitions.getOrDefault(list.child("abstractNumId").attr("val"), XmlElement.EMPTY),
                        "lvl",
                        level);
    }

    private static String format(XmlElement definition) {
        return definition.find("numFmt").attr("val");
    }

    private static XmlElement override(XmlElement list, int level) {
        return atLevel(list, "lvlOverride", level);
    }

    private static XmlElement atLevel(XmlElement parent, String name, int level) {
        return parent.children(name).stream()
                .filter(child -> child.number("ilvl", 0) == level)
                .findFirst()
                .orElse(XmlElement.EMPTY);
    }
}
