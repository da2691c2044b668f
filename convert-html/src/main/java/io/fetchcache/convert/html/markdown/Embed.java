package io.fetchcache.convert.html.markdown;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Describes an embedded document, video or sound, which is written as a link. */
record Embed(String label, String address) {
    private static final int MAX_TRACKER_PIXELS = 10;
    private static final int MAX_LABEL = 200;
    private static final Pattern NOT_CONTENT = Pattern.compile(
            "(?i)\\bads?\\b|advert|doubleclick|adsystem|syndication|tagmanager|captcha|/plugins/(like|share|page)|tweet_button|follow_button");

    /** What {@code element} embeds, unless that is a counter, an advert or a decoration. */
    static @Nullable Embed of(Element element) {
        Element source = Nearby.find(
                element, inner -> !address(inner).isEmpty() && !inner.nameIs("img") && !inner.nameIs("track"));
        boolean tracker = Nearby.number(element, "height", Integer.MAX_VALUE) <= MAX_TRACKER_PIXELS
                || element.parentNameIs("noscript");
        boolean backdrop = element.hasAttr("autoplay") && !element.hasAttr("controls");
        String title =
                element.attr(element.hasAttr("title") ? "title" : "aria-label").strip();
        if (source == null
                || tracker
                || backdrop
                || NOT_CONTENT.matcher(address(source)).find()) {
            return null;
        }
        String kind = element.nameIs("video") ? "Video" : element.nameIs("audio") ? "Audio" : "Embedded";
        boolean titled = !title.isEmpty() && title.length() <= MAX_LABEL;
        return new Embed(titled ? kind + ": " + title : kind, address(source));
    }

    private static String address(Element element) {
        return Stream.of("data-src", "data-lazy-src", "src", "data")
                .map(element::attr)
                .filter(address -> !address.isBlank() && !address.startsWith("about:") && !address.startsWith("data:"))
                .findFirst()
                .orElse("");
    }
}
