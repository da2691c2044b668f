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
    /** With less visible text than this, a page is waiting for a script to show the rest. */
    private static final int MIN_VISIBLE_TEXT = 200;

    private static final int MAX_LABEL = 40;
    private static final int MAX_TWIN = 300;
    private static final int MAX_NEARBY = 30;
    private static final Set<String> NEVER_HIDDEN = Set.of(
            "#root", "html", "body", "main", "head", "script", "style", "noscript", "template", "svg", "math", "input");
    private static final Set<String> NOT_PROSE = Set.of("nav", "header", "footer", "a", "noscript", "button", "svg");
    private static final Pattern SHOWN_WHEN_WIDE = Pattern.compile("(sm|md|lg|xl):not-sr-only");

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
                .filter(StyleSheet::hasContent)
                .forEach(this::examine);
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

    private void examine(Element element) {
        Style style = styles.of(element);
        if (isHidden(element)) {
            hidden.add(element);
        } else if ((style.has(Effect.TINY_FONT) && !page.hasLinkedSheet())
                || (style.has(Effect.INVISIBLE) && !element.ownText().isEmpty() && !canBeShown(element))) {
            // Its children undo the effect for themselves, which leaves its own words hidden.
            element.textNodes().forEach(text -> text.text(" "));
        }
    }

    /** The element itself stays, because it may be a table's cell or the target of a link. */
    private static void erase(Element element) {
        if (StyleSheet.isEmbed(element)) {
            element.tagName("span");
        }
        element.empty();
    }

    private boolean isHidden(Element element) {
        Style style = styles.of(element);
        if (element.hasAttr("hidden") || style.has(Effect.NOT_DISPLAYED)) {
            return true;
        }
        // A picture or a frame is often given its size and opacity only once it has loaded.
        if (StyleSheet.isEmbed(element)) {
            return false;
        }
        return style.has(Effect.TRANSPARENT)
                || style.isOffScreen()
                || style.isCollapsed()
                || (style.has(Effect.INVISIBLE) && !isOverriddenInside(element, Effect.INVISIBLE))
                || isUnreadable(element);
    }

    private boolean isUnreadable(Element element) {
        boolean tiny = styles.of(element).has(Effect.TINY_FONT) && !isOverriddenInside(element, Effect.TINY_FONT);
        return (tiny || colors.matchesBackground(element))
                && !Texts.start(element, 0).isEmpty();
    }

    /** Layouts set {@code font-size: 0} on a row to close its gaps, and set it back on each child. */
    private boolean isOverriddenInside(Element element, Effect effect) {
        return element.stream()
                .skip(1)
                .limit(MAX_NEARBY)
                .anyMatch(inner -> (page.hasLinkedSheet() && inner.hasAttr("class")) || styles.turnsOff(inner, effect));
    }

    private boolean canBeShown(Element element) {
        Style style = styles.of(element);
        if (isFormula(element) || alternatives.contains(element)) {
            return true;
        }
        if (!element.hasAttr("hidden") && !style.isSwitchedOff() && isUnreadable(element)) {
            return element.className().contains("spoiler");
        }
        if (style.isOffScreen() && !style.isFaded() && !style.has(Effect.NOT_DISPLAYED)) {
            return isOnlyLabel(element)
                    || Disclosures.isSlide(element)
                    || SHOWN_WHEN_WIDE.matcher(element.className()).find();
        }
        if (Cue.OVERLAY.isOn(element) || element.attr("role").endsWith("dialog") || element.nameIs("dialog")) {
            return false;
        }
        boolean takesRoom = !element.hasAttr("hidden") && !style.has(Effect.NOT_DISPLAYED) && !style.isCollapsed();
        return (takesRoom && (style.has(Effect.ANIMATED) || Disclosures.fadesIn(element)))
                || (!element.hasAttr("hidden") && style.canBeSwitchedOn())
                || Disclosures.isPanel(element, page)
                || Disclosures.hasShowingClass(element);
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
                    styles.notable().contains(twin) && styles.of(twin).isOffScreen();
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
