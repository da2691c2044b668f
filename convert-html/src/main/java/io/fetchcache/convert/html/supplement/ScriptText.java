package io.fetchcache.convert.html.supplement;

import io.fetchcache.convert.html.page.Json;
import io.fetchcache.convert.html.page.LinkedData;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import io.fetchcache.convert.html.repair.PageRepair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * Recovers a page's text from its JSON-LD or its framework's data, when the markup has none of it or only its opening.
 * Scripts also hold other pages' texts, so a string counts only if it continues what is shown, or nothing is shown.
 */
final class ScriptText {
    /** A page with more Markdown than this has its text, and its scripts are not read. */
    private static final int MAX_MARKDOWN = 2500;

    private static final int MIN_TEXT = 300;
    private static final int MAX_LETTERS_OF_EMPTY_PAGE = 100;
    private static final int MAX_CANDIDATES = 8;
    private static final int MAX_BLOCK = 300;
    private static final Pattern BODY_KEY =
            Pattern.compile("(?i)(article|post|story|raw|rendered)?_?(body|content|html|text)_?(html)?|rendered");
    private static final Pattern DATA_START =
            Pattern.compile("\\s*+(?:(?:var |let |const )?[\\w.$]++\\s*+=\\s*+)?(?=[{\\[])");
    private static final Pattern TAG = Pattern.compile("<(p|div|h\\d|br|ul)[ />]");

    private ScriptText() {}

    static void addMissing(PageIndex page, LinkedData data, ShownText shown, Element blocks) {
        if (shown.markdown().length() > MAX_MARKDOWN || isPaywalled(data)) {
            return;
        }
        List<String> texts = new ArrayList<>();
        for (Element script : page.withTag("script")) {
            Matcher start = DATA_START.matcher(script.data());
            if (script.data().length() >= MIN_TEXT && start.lookingAt()) {
                collect("", Json.parse(script.data().substring(start.end()), page.budget()), texts);
            }
        }
        texts.sort(Comparator.comparingInt(String::length).reversed());
        boolean empty = shown.letters().length() <= MAX_LETTERS_OF_EMPTY_PAGE;
        for (String text : texts.subList(0, Math.min(texts.size(), MAX_CANDIDATES))) {
            List<Element> parts = blocksOf(text, page);
            boolean continues = parts.stream().limit(3).anyMatch(part -> isShownProse(part, shown));
            // With several long texts and nothing to tell them apart, the page is a listing.
            if (continues || (empty && texts.stream().distinct().count() <= 2 && parts.size() > 1)) {
                parts.stream().filter(part -> isNew(part, shown)).forEach(part -> blocks.appendChild(part.clone()));
                return;
            }
        }
    }

    /** The text that a site keeps for subscribers is not a reader's to see. */
    private static boolean isPaywalled(LinkedData data) {
        return data.ofType(type -> true)
                .anyMatch(thing -> thing.text("isAccessibleForFree").equalsIgnoreCase("false"));
    }

    private static void collect(String key, Json value, List<String> texts) {
        if (value.text().length() >= MIN_TEXT && BODY_KEY.matcher(key).matches()) {
            texts.add(value.text());
        }
        value.items().forEach(item -> collect(key, item, texts));
        value.members().forEach((name, member) -> collect(name, member, texts));
    }

    /** The blocks of a string that is HTML or plain text. */
    static List<Element> blocksOf(String text, PageIndex page) {
        String html = text.startsWith("&lt;") ? LinkedData.plain(text) : text;
        if (!TAG.matcher(html).find()) {
            page.budget().allocate(100L * html.lines().count(), "paragraphs");
            return html.lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> new Element("p").text(LinkedData.plain(line)))
                    .toList();
        }
        PageIndex embedded = page.parseEmbedded(html);
        PageRepair.start(embedded).finish();
        Element holder = embedded.document().body();
        while (holder.childrenSize() == 1
                && holder.ownText().isEmpty()
                && holder.child(0).nameIs("div")) {
            holder = holder.child(0);
        }
        return holder.ownText().isEmpty() ? holder.children() : List.of(holder);
    }

    private static boolean isShownProse(Element part, ShownText shown) {
        String text = Texts.start(part, MAX_BLOCK);
        return text.length() >= 60 && shown.has(text);
    }

    /** A block with no text is a picture. One long block may begin with the opening that is shown, and go on. */
    private static boolean isNew(Element part, ShownText shown) {
        String text = part.text();
        return text.isEmpty()
                ? !shown.markdown().contains("![")
                : !shown.has(text) || text.length() > shown.markdown().length();
    }
}
