package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Tells from a hidden element's markup whether a click, a scroll or the page's own script would show it. */
final class Disclosures {
    private static final int MAX_LABEL = 200;
    private static final int MAX_TOGGLE_DEPTH = 4;
    private static final Set<String> TOGGLE_TAGS = Set.of("summary", "label", "dt");
    private static final Set<String> TEXT_TAGS = Set.of("p", "span");
    private static final Set<String> SHOWING_ATTRIBUTES = Set.of(
            "x-show",
            "x-cloak",
            "x-collapse",
            "v-show",
            "v-cloak",
            "ng-show",
            "ng-cloak",
            "aria-labelledby",
            "data-state");
    private static final Pattern ANIMATING_ATTRIBUTE =
            Pattern.compile("data-(w-id|aos|framer|anim|sal|scroll|motion|gsap|reveal)");
    private static final Pattern STREAMED_ID = Pattern.compile("\\w*S:\\w+");
    /** Such as {@code md:block}, {@code group-hover:visible} and {@code d-lg-flex}. */
    private static final Pattern SHOWING_CLASS = Pattern.compile(
            "(?:(?<!print|dark):!?|(?:sm|md|lg|xl)-|is-)(?:block|flex|grid|inline|table|contents|visible)");

    private static final Pattern INVITATION =
            Pattern.compile("(?i)\\?$|\\b(?:show|more|expand|reveal|details|answer|solution|hint|mehr)\\b");

    private Disclosures() {}

    static boolean fadesIn(Element element) {
        return Cue.ANIMATED.isOn(element)
                || element.attributes().asList().stream()
                        .anyMatch(attribute ->
                                ANIMATING_ATTRIBUTE.matcher(attribute.getKey()).lookingAt());
    }

    /** Whether a class shows the element on a wider screen, or under the pointer. */
    static boolean hasShowingClass(Element element) {
        return SHOWING_CLASS.matcher(element.className()).find();
    }

    /** Whether the element is one of a row of slides, which wait off screen for their turn. */
    static boolean isSlide(Element element) {
        return Cue.PANEL.isOn(element)
                && element.childrenSize() > 0
                && (Cue.PANEL.isOn(element.previousElementSibling()) || Cue.PANEL.isOn(element.nextElementSibling()));
    }

    static boolean isPanel(Element element, PageIndex page) {
        return Cue.PANEL.isOn(element)
                || element.attr("role").equals("tabpanel")
                || element.attr("hidden").equals("until-found")
                || page.isTarget(element)
                || STREAMED_ID.matcher(element.id()).matches()
                || SHOWING_ATTRIBUTES.stream().anyMatch(element::hasAttr)
                || (!element.nameIs("p") && element.childrenSize() > 0 && isInPanelGroup(element))
                || followsToggle(element)
                || precedesReadMore(element);
    }

    private static boolean isInPanelGroup(Element element) {
        Element parent = element.parent();
        return parent != null && Cue.PANEL.isOn(parent) && !parent.attr("role").equals("tabpanel");
    }

    private static boolean followsToggle(Element element) {
        Element before = element.previousElementSibling();
        if (before == null) {
            return false;
        }
        boolean isText = TEXT_TAGS.contains(element.normalName());
        if (before.nameIs("p") && !before.ownText().isEmpty()) {
            return false;
        }
        // Most buttons do something else, so one opens a bare sentence only if it says so.
        return before.stream()
                .limit(MAX_TOGGLE_DEPTH)
                .anyMatch(part -> isToggle(part) || (!isText && isButton(part)) || invites(part));
    }

    /** The rest of a text is hidden at the end of its paragraph, and the control may follow that paragraph. */
    private static boolean precedesReadMore(Element element) {
        Element parent = element.parent();
        Element after = element.nextElementSibling();
        if (after == null && parent != null && element.nameIs("span")) {
            after = parent.nextElementSibling();
        }
        return after != null
                && (isToggle(after) || isButton(after))
                && Cue.PANEL.isIn(Cue.find(Texts.ifShort(after, MAX_LABEL)));
    }

    private static boolean isToggle(Element element) {
        return TOGGLE_TAGS.contains(element.normalName())
                || element.hasAttr("aria-expanded")
                || element.hasAttr("onclick");
    }

    private static boolean isButton(Element element) {
        String href = element.attr("href");
        return element.nameIs("button")
                || element.attr("role").equals("button")
                || href.equals("#")
                || href.startsWith("javascript:");
    }

    /** Whether a button says that there is more, or the element is the question of a list of answers. */
    private static boolean invites(Element element) {
        if (isButton(element)) {
            return Cue.PANEL.isOn(element)
                    || INVITATION.matcher(Texts.ifShort(element, MAX_LABEL)).find();
        }
        return Cue.PANEL.isOn(element) && Texts.ifShort(element, MAX_LABEL).endsWith("?");
    }
}
