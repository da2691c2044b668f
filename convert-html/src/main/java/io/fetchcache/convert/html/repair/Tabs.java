package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Pairs each tab's label with its panel. A page lists all the labels first, so in text they would name nothing. */
final class Tabs {
    private static final int MAX_TABS = 30;
    private static final int MAX_LABEL = 80;
    private static final int MAX_LEVELS = 3;
    private static final int MAX_VISITED = 300;

    private static final Pattern STRIP_CLASS = Pattern.compile("(?i)tabs?[-_]*(list|bar|labels|buttons)\\b");
    private static final Set<String> TAB_TAGS = Set.of("li", "a", "button", "label");
    private static final Set<String> PANEL_TAGS = Set.of("div", "section", "pre", "li");

    private final PageIndex page;
    private final Map<String, Element> panelsByLabelId = new HashMap<>();
    private final Map<Element, String> labels = new LinkedHashMap<>();

    /** Finds the tabs, and takes their labels out of the page. */
    Tabs(PageIndex page) {
        this.page = page;
        page.withAttribute("role", "tabpanel")
                .forEach(panel -> panelsByLabelId.put(panel.attr("aria-labelledby"), panel));
        panelsByLabelId.remove("");
        page.withAttribute("role", "tablist").forEach(this::pair);
        page.withCues(Cue.TABS::isIn).forEach(this::pair);
    }

    /** Puts each label at the start of its panel. Done after selection, which could take a lone word for clutter. */
    void labelPanels() {
        labels.forEach((panel, label) -> {
            if (!Texts.start(panel, MAX_LABEL).isEmpty()) {
                Element line = new Element("p");
                line.appendElement("strong").text(label);
                if (!panel.nameIs("pre")) {
                    panel.prependChild(line);
                } else if (panel.hasParent()) {
                    panel.before(line);
                }
            }
        });
    }

    private void pair(Element strip) {
        List<Element> tabs = tabsIn(strip);
        List<String> names =
                tabs.stream().map(tab -> Texts.ifShort(tab, MAX_LABEL)).toList();
        if (tabs.size() < 2 || tabs.size() > MAX_TABS || names.contains("")) {
            return;
        }
        List<Element> panels = tabs.stream()
                .map(this::target)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (panels.size() != tabs.size()) {
            panels = panelsAfter(strip, tabs);
        }
        for (int i = 0; i < panels.size(); i++) {
            Element panel = panels.get(i);
            // A panel that a script has yet to fill keeps its label in the strip, to show that it exists.
            if (panel.childNodeSize() > 0) {
                if (!opensWithHeading(panel, names.get(i))) {
                    labels.putIfAbsent(panel, names.get(i));
                }
                tabs.get(i).empty();
            }
        }
    }

    private static boolean opensWithHeading(Element panel, String label) {
        return panel.stream()
                .limit(MAX_TABS)
                .anyMatch(inner -> inner.normalName().matches("h[1-6]")
                        && Texts.ifShort(inner, MAX_LABEL).equalsIgnoreCase(label));
    }

    private static List<Element> tabsIn(Element strip) {
        if (strip.attr("role").equals("tablist")) {
            List<Element> tabs = strip.stream()
                    .limit(MAX_VISITED)
                    .filter(tab -> tab.attr("role").equals("tab"))
                    .toList();
            if (!tabs.isEmpty()) {
                return tabs;
            }
        }
        List<Element> children = strip.children().stream()
                .filter(child -> !child.nameIs("input"))
                .toList();
        // Other elements are tabs only in a strip that is named as one, since elsewhere they may be the panels.
        boolean named = STRIP_CLASS.matcher(strip.className()).find();
        return named || children.stream().allMatch(child -> TAB_TAGS.contains(child.normalName()))
                ? children
                : List.of();
    }

    private @Nullable Element target(Element tab) {
        for (Element part : tab.stream().limit(MAX_LEVELS).toList()) {
            for (String attribute : List.of("aria-controls", "data-bs-target", "data-target", "href", "data-tab")) {
                String id = part.attr(attribute);
                Element panel = id.isEmpty() ? null : page.withId(id.startsWith("#") ? id.substring(1) : id);
                if (panel != null && panel.childNodeSize() > 0 && PANEL_TAGS.contains(panel.normalName())) {
                    return panel;
                }
            }
        }
        return panelsByLabelId.get(tab.id());
    }

    /** As many panels as there are tabs: the elements that follow the strip, or the children of the one that does. */
    private static List<Element> panelsAfter(Element strip, List<Element> tabs) {
        // Links to other pages are a menu, however they look.
        if (tabs.get(tabs.size() - 1).stream()
                .limit(MAX_LEVELS)
                .anyMatch(part -> part.attr("href").contains("/"))) {
            return List.of();
        }
        Element at = strip;
        for (int up = 0; at != null && up < MAX_LEVELS; up++, at = at.parent()) {
            List<Element> following = Stream.iterate(
                            at.nextElementSibling(), Objects::nonNull, Element::nextElementSibling)
                    .limit(MAX_TABS + 1)
                    .toList();
            for (int down = 0; down <= MAX_LEVELS && !following.isEmpty(); down++) {
                List<Element> marked = following.stream()
                        .filter(panel -> panel.attr("role").equals("tabpanel") || Cue.PANEL.isOn(panel))
                        .toList();
                List<Element> panels = marked.isEmpty() ? following : marked;
                if (panels.size() == tabs.size()
                        && panels.stream().allMatch(panel -> PANEL_TAGS.contains(panel.normalName()))) {
                    return panels;
                }
                following = following.get(0).children();
            }
            // The strip may have a wrapper of its own, but the panels are not looked for outside the widget.
            if (at.nextElementSibling() != null && !strip.attr("role").equals("tablist")) {
                break;
            }
        }
        return List.of();
    }
}
