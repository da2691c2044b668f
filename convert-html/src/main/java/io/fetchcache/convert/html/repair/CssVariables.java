package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.PageIndex;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of a page's CSS variables. Where a variable applies is not worked out, so one that has several values, as
 * for a light and a dark theme, has none here.
 */
final class CssVariables {
    private static final int MAX_LENGTH = 100;
    private static final int MAX_REFERENCES = 4;
    private static final int BYTES_PER_VARIABLE = 200;
    private static final String SEVERAL_VALUES = "";

    private final PageIndex page;
    private @Nullable Map<String, String> values;

    CssVariables(PageIndex page) {
        this.page = page;
    }

    /** What a value such as {@code var(--gap, 0)} stands for. Any other value, or an unknown one, is unchanged. */
    String resolve(String value) {
        String resolved = value;
        for (int i = 0; i < MAX_REFERENCES && resolved.startsWith("var(") && resolved.endsWith(")"); i++) {
            String[] nameAndFallback =
                    resolved.substring(4, resolved.length() - 1).split(",", 2);
            String defined = values().get(nameAndFallback[0].strip());
            if (nameAndFallback.length == 2) {
                // A fallback is one more value, for the elements that the definition does not reach.
                String fallback = nameAndFallback[1].strip();
                boolean certain = defined == null ? !page.hasLinkedSheet() : defined.equals(fallback);
                defined = certain ? fallback : SEVERAL_VALUES;
            }
            if (defined == null || defined.equals(SEVERAL_VALUES)) {
                break;
            }
            resolved = defined;
        }
        return resolved;
    }

    private Map<String, String> values() {
        if (values == null) {
            Map<String, String> found = new HashMap<>();
            page.withTag("style").forEach(sheet -> collect(sheet.data(), found));
            page.withAttribute("style").forEach(element -> collect(element.attr("style"), found));
            values = found;
        }
        return values;
    }

    private void collect(String css, Map<String, String> found) {
        for (int start = css.indexOf("--"), end; start >= 0; start = css.indexOf("--", end)) {
            end = start + 2;
            // Elsewhere the dashes are in a class name or a reference.
            if (start > 0 && css.charAt(start - 1) > ' ' && "{;/".indexOf(css.charAt(start - 1)) < 0) {
                continue;
            }
            int colon = Selectors.endOfName(css, end);
            end = colon;
            while (end < css.length() && css.charAt(end) != ';' && css.charAt(end) != '}') {
                end++;
            }
            if (css.startsWith(":", colon) && end - colon <= MAX_LENGTH) {
                page.budget().allocate(BYTES_PER_VARIABLE, "style rules");
                found.merge(
                        css.substring(start, colon).toLowerCase(Locale.ROOT),
                        css.substring(colon + 1, end).strip().toLowerCase(Locale.ROOT),
                        (one, other) -> one.equals(other) ? one : SEVERAL_VALUES);
            }
        }
    }
}
