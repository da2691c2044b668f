package io.fetchcache.convert.html.page;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/**
 * A page's elements by tag, attribute, class and id, gathered in one walk. The steps that repair and describe a page
 * each need a few rare elements, and a walk for each step would cost as much as parsing. Later changes to the tree are
 * not reflected, so an element found here may have been removed since.
 */
public final class PageIndex {
    private final Document document;
    private final Function<String, Document> parser;
    private final ConversionBudget budget;
    private final List<Element> elements = new ArrayList<>();
    private final Map<String, List<Element>> byTag = new HashMap<>(128);
    private final Map<String, List<Element>> byAttribute = new HashMap<>(256);
    private final Map<String, List<Element>> byClassList = new HashMap<>(512);
    private final Map<String, List<List<Element>>> byClass = new HashMap<>(1024);
    private final Map<String, Long> cuesByClass = new LinkedHashMap<>();
    private final Map<String, Element> byId = new HashMap<>(256);
    private final Set<String> targets = new HashSet<>();
    private final boolean linkedSheet;

    /** Indexes {@code document}. The parser is for the HTML that it holds in attributes and scripts. */
    public PageIndex(Document document, Function<String, Document> parser, ConversionBudget budget) {
        this.document = document;
        this.parser = parser;
        this.budget = budget;
        document.filter((node, depth) -> {
            if (node instanceof Element element) {
                add(element);
            }
            // Icons have many elements, and hold nothing that is looked for.
            return node.nameIs("svg") ? NodeFilter.FilterResult.SKIP_CHILDREN : NodeFilter.FilterResult.CONTINUE;
        });
        byClassList.forEach(this::addClasses);
        linkedSheet = !withAttribute("rel", "stylesheet").isEmpty();
    }

    private void add(Element element) {
        elements.add(element);
        listIn(byTag, element.normalName()).add(element);
        if (element.attributesSize() == 0) {
            return;
        }
        for (Attribute attribute : element.attributes()) {
            String value = attribute.getValue();
            switch (attribute.getKey()) {
                case "class" -> listIn(byClassList, value).add(element);
                case "id" -> byId.putIfAbsent(value, element);
                case "aria-controls" -> targets.add(value);
                case "href", "data-target", "data-bs-target" -> {
                    if (value.startsWith("#")) {
                        targets.add(value.substring(1));
                    }
                }
                default -> listIn(byAttribute, attribute.getKey()).add(element);
            }
        }
    }

    private void addClasses(String classList, List<Element> group) {
        List<String> names = classNames(classList);
        budget.allocate(names.size() * 160L, "class names");
        for (String name : names) {
            List<List<Element>> groups = listIn(byClass, name);
            groups.add(group);
            long cues = groups.size() == 1 && name.indexOf(':') < 0 ? Cue.find(name) : 0;
            if (cues != 0) {
                cuesByClass.put(name, cues);
            }
        }
    }

    private static <T> List<T> listIn(Map<String, List<T>> lists, String key) {
        List<T> list = lists.get(key);
        if (list == null) {
            list = new ArrayList<>(2);
            lists.put(key, list);
        }
        return list;
    }

    /** The names in a {@code class} attribute. */
    public static List<String> classNames(String classList) {
        List<String> names = new ArrayList<>();
        for (int start = 0, end = 0; end <= classList.length(); end++) {
            if (end == classList.length() || classList.charAt(end) <= ' ') {
                if (end > start) {
                    names.add(classList.substring(start, end));
                }
                start = end + 1;
            }
        }
        return names;
    }

    public Document document() {
        return document;
    }

    /** Whether the page has styles that cannot be seen from its HTML. */
    public boolean hasLinkedSheet() {
        return linkedSheet;
    }

    public ConversionBudget budget() {
        return budget;
    }

    /** Parses and indexes HTML that this page holds as text. */
    public PageIndex parseEmbedded(String html) {
        return new PageIndex(parser.apply(html), parser, budget);
    }

    /** Every element, in document order. */
    public List<Element> elements() {
        return elements;
    }

    /** The elements with a tag, in document order. */
    public List<Element> withTag(String tag) {
        return byTag.getOrDefault(tag, List.of());
    }

    /** The elements with an attribute other than {@code class}, {@code id} and those of links, in document order. */
    public List<Element> withAttribute(String name) {
        return byAttribute.getOrDefault(name, List.of());
    }

    /** The elements whose attribute has {@code word} among its words, as {@code rel} and {@code role} can. */
    public List<Element> withAttribute(String name, String word) {
        List<Element> found = new ArrayList<>();
        for (Element element : withAttribute(name)) {
            String value = element.attr(name);
            if (value.contains(word) && classNames(value).contains(word)) {
                found.add(element);
            }
        }
        return found;
    }

    /** The elements of a class, in no order. */
    public List<Element> withClass(String name) {
        List<Element> found = new ArrayList<>();
        byClass.getOrDefault(name, List.of()).forEach(found::addAll);
        return found;
    }

    public boolean hasClass(String name) {
        return byClass.containsKey(name);
    }

    /** The elements that have a class whose {@linkplain Cue cues} are wanted, in no order. */
    public Set<Element> withCues(LongPredicate wanted) {
        Set<Element> found = new LinkedHashSet<>();
        cuesByClass.forEach((name, cues) -> {
            if (wanted.test(cues)) {
                found.addAll(withClass(name));
            }
        });
        return found;
    }

    public @Nullable Element withId(String id) {
        return byId.get(id);
    }

    /** Whether a link or a button on the page points at {@code element}. */
    public boolean isTarget(Element element) {
        return !element.id().isEmpty() && targets.contains(element.id());
    }
}
