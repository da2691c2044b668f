package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter.FilterResult;

/**
 * Removes the text that a person cannot see, since a page could use it to tell a model what no reader is told. What a
 * click, a scroll or the page's own script would show is kept, and is no longer marked as hidden.
 */
final class HiddenText {
    private static final int SWITCHED_OFF = Style.NOT_DISPLAYED | Style.NO_HEIGHT | Style.NO_WIDTH;
    private static final int FADED_OUT = Style.INVISIBLE | Style.TRANSPARENT;
    /** With less visible text than this, a page is waiting for a script to show the rest. */
    private static final int MIN_VISIBLE_TEXT = 200;

    private static final int MAX_LABEL = 40;
    private static final int MAX_TWIN = 300;
    private static final int MAX_NEARBY = 30;
    private static final Set<String> NEVER_HIDDEN = Set.of(
            "#root", "html", "body", "main", "head", "script", "style", "noscript", "template", "svg", "math", "input");
    private static final Set<String> EMBEDS = Set.of("img", "iframe", "video", "audio", "embed", "object");
    private static final Set<String> NOT_PROSE = Set.of("nav", "header", "footer", "a", "noscript", "button", "svg");
    private static final Set<String> TOGGLES = Set.of("button", "summary", "label", "dt");
    private static final Pattern STREAMED_ID = Pattern.compile("\\w*S:\\w+");
    private static final Pattern SHOWING_ATTRIBUTE =
            Pattern.compile("[xv]-(show|cloak|collapse)|ng-(show|cloak)|aria-labelledby|data-state");
    private static final Pattern ANIMATING_ATTRIBUTE =
            Pattern.compile("data-(w-id|aos|framer|anim|sal|scroll|motion|gsap|reveal).*");
    private static final Pattern RESPONSIVE_CLASS =
            Pattern.compile("(md|lg|xl|sm|hover|checked|open|\\])[:-]!?(block|flex|grid|inline|table|contents)");

    private final PageIndex page;
    private final StyleSheet styles;
    private final TextColors colors;
    private final Set<Element> hidden = new LinkedHashSet<>();
    /** Off-screen text that says what a visible decoration beside it shows. */
    private final Set<Element> alternatives = new HashSet<>();

    private HiddenText(PageIndex page, StyleSheet styles) {
        this.page = page;
        this.styles = styles;
        this.colors = new TextColors(page, styles);
    }

    static void remove(PageIndex page, StyleSheet styles) {
        new HiddenText(page, styles).remove();
    }

    private void remove() {
        page.withAttribute("aria-hidden").forEach(this::settleDecoration);
        Stream.concat(page.withAttribute("hidden").stream(), styles.notable().stream())
                .filter(element -> !NEVER_HIDDEN.contains(element.normalName()))
                .filter(element -> element.childNodeSize() > 0 || EMBEDS.contains(element.normalName()))
                .filter(this::isHidden)
                .forEach(hidden::add);
        if (hidden.isEmpty()) {
            return;
        }
        Set<Element> wholePage = hiddenPage();
        List<Element> unseen = new ArrayList<>();
        for (Element element : hidden) {
            if (wholePage.contains(element) || canBeShown(element)) {
                element.removeAttr("hidden").removeAttr("style");
            } else {
                unseen.add(element);
            }
        }
        unseen.forEach(HiddenText::erase);
    }

    /** The element itself stays, because it may be a table's cell or the target of a link. */
    static void erase(Element element) {
        if (EMBEDS.contains(element.normalName())) {
            element.tagName("span");
        }
        element.empty();
    }

    private boolean isHidden(Element element) {
        Style style = styles.of(element);
        if (element.hasAttr("hidden") || style.has(Style.NOT_DISPLAYED)) {
            return true;
        }
        // A picture or a frame is often given its size and opacity only once it has loaded.
        if (EMBEDS.contains(element.normalName())) {
            return false;
        }
        return style.has(Style.TRANSPARENT | Style.OFF_SCREEN)
                || isCollapsed(style)
                || (style.has(Style.INVISIBLE) && !isOverriddenInside(element, Style.INVISIBLE))
                || isUnreadable(element);
    }

    /** A box with no height but with padding is the usual way to give a video its proportions. */
    private static boolean isCollapsed(Style style) {
        return style.has(Style.NO_HEIGHT | Style.NO_WIDTH)
                && style.has(Style.CLIPS_OVERFLOW)
                && !style.has(Style.PADDED);
    }

    private boolean isUnreadable(Element element) {
        boolean tiny = styles.of(element).has(Style.TINY_FONT) && !isOverriddenInside(element, Style.TINY_FONT);
        return (tiny || colors.matchesBackground(element))
                && !Texts.start(element, 0).isEmpty();
    }

    /** Layouts set {@code font-size: 0} on a row to close its gaps, and set it back on each child. */
    private boolean isOverriddenInside(Element element, int effect) {
        return element.stream()
                .skip(1)
                .limit(MAX_NEARBY)
                .anyMatch(
                        inner -> (colors.hasLinkedSheet() && inner.hasAttr("class")) || styles.turnsOff(inner, effect));
    }

    private boolean canBeShown(Element element) {
        Style style = styles.of(element);
        long cues = Cue.find(element);
        if (isFormula(element) || alternatives.contains(element)) {
            return true;
        }
        if (isUnreadable(element) && !style.has(SWITCHED_OFF | FADED_OUT)) {
            return element.className().contains("spoiler");
        }
        if (style.has(Style.OFF_SCREEN) && !style.has(FADED_OUT | Style.NOT_DISPLAYED)) {
            return isOnlyLabel(element) || (Cue.PANEL.isIn(cues) && element.childrenSize() > 0);
        }
        if (Cue.OVERLAY.isIn(cues) || element.attr("role").endsWith("dialog") || element.nameIs("dialog")) {
            return false;
        }
        boolean switchedOff = element.hasAttr("hidden") || style.has(Style.NOT_DISPLAYED) || isCollapsed(style);
        return (!switchedOff && fadesIn(element, style))
                || (!element.hasAttr("hidden") && style.isUndoable(SWITCHED_OFF | FADED_OUT))
                || Cue.PANEL.isIn(cues)
                || isPanel(element)
                || isBesideToggle(element);
    }

    private static boolean fadesIn(Element element, Style style) {
        return style.has(Style.ANIMATED) || Cue.ANIMATED.isOn(element) || hasAttribute(element, ANIMATING_ATTRIBUTE);
    }

    private boolean isPanel(Element element) {
        return element.attr("role").equals("tabpanel")
                || element.attr("hidden").equals("until-found")
                || page.isTarget(element)
                || STREAMED_ID.matcher(element.id()).matches()
                || hasAttribute(element, SHOWING_ATTRIBUTE)
                || RESPONSIVE_CLASS.matcher(element.className()).find()
                || (element.childrenSize() > 0 && !element.nameIs("p") && isInPanelGroup(element));
    }

    private static boolean isInPanelGroup(Element element) {
        Element parent = element.parent();
        return parent != null && Cue.PANEL.isOn(parent) && !parent.attr("role").equals("tabpanel");
    }

    private static boolean isBesideToggle(Element element) {
        Element before = element.previousElementSibling();
        Element after = element.nextElementSibling();
        return (before != null
                        && (isToggle(before)
                                || (!before.nameIs("p")
                                        && before.stream().limit(4).anyMatch(HiddenText::isToggle))))
                || (after != null && isToggle(after) && Cue.PANEL.isIn(Cue.find(Texts.ifShort(after, MAX_LABEL))));
    }

    private static boolean isToggle(Element element) {
        return TOGGLES.contains(element.normalName())
                || element.hasAttr("aria-expanded")
                || element.hasAttr("onclick")
                || element.attr("role").equals("button");
    }

    private static boolean hasAttribute(Element element, Pattern name) {
        return element.attributes().asList().stream()
                .anyMatch(attribute -> name.matcher(attribute.getKey()).matches());
    }

    /** Typesetters hide a formula's source beside its picture, and the writer reads the source. */
    private static boolean isFormula(Element element) {
        Element first = element.firstElementChild();
        return first != null
                && first.nameIs("math")
                && element.childrenSize() == 1
                && element.ownText().isEmpty();
    }

    /** A few words for a screen reader stand for the icon that is all that a link or a cell shows. */
    private static boolean isOnlyLabel(Element element) {
        String label = Texts.ifShort(element, MAX_LABEL);
        Element holder = element.parent();
        for (int up = 0; up < 3 && holder != null && !label.isEmpty(); up++, holder = holder.parent()) {
            if (holder.nameIs("td") || holder.nameIs("th") || holder.nameIs("a")) {
                return Texts.ifShort(holder, MAX_LABEL).equals(label);
            }
        }
        return false;
    }

    /** Of a text that is set twice, for the eye and for a screen reader, the plain copy is kept. */
    private void settleDecoration(Element decoration) {
        if (!decoration.attr("aria-hidden").equals("true") || decoration.hasClass("katex-html")) {
            return;
        }
        for (Element twin : Arrays.asList(decoration.previousElementSibling(), decoration.nextElementSibling())) {
            if (twin == null || twin.childNodeSize() == 0 || twin.hasAttr("aria-hidden")) {
                continue;
            }
            boolean offScreen =
                    styles.notable().contains(twin) && styles.of(twin).has(Style.OFF_SCREEN);
            String shown = Texts.letters(Texts.start(decoration, MAX_TWIN));
            if (shown.isEmpty()) {
                if (offScreen && !Texts.ifShort(twin, MAX_LABEL).isEmpty()) {
                    alternatives.add(twin);
                }
            } else if (repeats(Texts.letters(Texts.ifShort(twin, MAX_TWIN)), shown)) {
                alternatives.add(twin);
                decoration.empty();
                return;
            }
        }
    }

    /** The plain copy may add a word, as "Price $5.00" does. */
    private static boolean repeats(String plain, String shown) {
        return plain.equals(shown)
                || (shown.length() > 2 && plain.endsWith(shown) && plain.length() - shown.length() <= MAX_LABEL / 2);
    }

    /** The hidden elements that hold the page itself, which a script shows once it has loaded. */
    private Set<Element> hiddenPage() {
        Set<Element> holders = new HashSet<>();
        for (String landmark : List.of("main", "h1")) {
            if (page.withTag(landmark).size() == 1) {
                holders.addAll(page.withTag(landmark).get(0).parents());
            }
        }
        int visible = visibleText();
        if (visible < MIN_VISIBLE_TEXT) {
            int least = Math.max(MIN_VISIBLE_TEXT, 3 * visible);
            hidden.stream()
                    .filter(element ->
                            element.childrenSize() > 0 && !Cue.OVERLAY.isOn(element) && !isUnreadable(element))
                    .filter(element -> Texts.start(element, least).length() > least)
                    .forEach(holders::add);
        }
        return holders;
    }

    private int visibleText() {
        int[] length = {0};
        page.document().body().filter((node, depth) -> {
            if (node instanceof TextNode text) {
                length[0] += text.getWholeText().strip().length();
            } else if (node instanceof Element element
                    && (NOT_PROSE.contains(element.normalName()) || hidden.contains(element))) {
                return FilterResult.SKIP_ENTIRELY;
            }
            return length[0] < MIN_VISIBLE_TEXT ? FilterResult.CONTINUE : FilterResult.STOP;
        });
        return length[0];
    }
}
