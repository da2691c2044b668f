package io.fetchcache.convert.html.supplement;

import io.fetchcache.convert.html.page.Texts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Markdown of a page, to ask whether it already says something. Markup, spacing and case do not count. */
final class ShownText {
    private static final int COMPARED_LETTERS = 50;
    private static final Pattern LINK_TARGET = Pattern.compile("]\\([^)\\s]*+\\)");

    private final String markdown;
    private @Nullable String letters;

    ShownText(String markdown) {
        this.markdown = markdown;
    }

    String markdown() {
        return markdown;
    }

    String letters() {
        if (letters == null) {
            letters = Texts.letters(LINK_TARGET.matcher(markdown).replaceAll(""));
        }
        return letters;
    }

    /** Whether the start of {@code text} is there. */
    boolean has(String text) {
        String wanted = Texts.letters(text);
        return letters().contains(wanted.substring(0, Math.min(wanted.length(), COMPARED_LETTERS)));
    }
}
