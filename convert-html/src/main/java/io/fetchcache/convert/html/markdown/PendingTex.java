package io.fetchcache.convert.html.markdown;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the TeX that waits in running text for a script to typeset it. Escaped like prose, it would say something else. */
final class PendingTex {
    private static final Pattern DELIMITED = Pattern.compile(
            "\\\\\\(((?:[^\\\\]++|\\\\[^()])++)\\\\\\)|\\\\\\[((?:[^\\\\]++|\\\\[^\\[\\]])++)\\\\]|\\$\\$([^$]++)\\$\\$|\\$([^\\s$][^$]*+)(?<! )\\$");
    /** What two prices in a sentence, or a regular expression, would not have between their marks. */
    private static final Pattern TEX =
            Pattern.compile("\\\\[a-zA-Z]{2}|[\\w)}][_^][\\w{\\\\]|^\\s?[a-zA-Z](\\s?=|\\s?$)");

    private PendingTex() {}

    static void write(String text, Paragraph paragraph) {
        int written = 0;
        if ((text.indexOf('\\') >= 0 || text.indexOf('$') >= 0) && !paragraph.isInCode()) {
            Matcher formula = DELIMITED.matcher(text);
            while (formula.find()) {
                int group = 1;
                while (formula.start(group) < 0) {
                    group++;
                }
                if (TEX.matcher(formula.group(group)).find()) {
                    String dollars = group == 2 || group == 3 ? "$$" : "$";
                    paragraph.text(text.substring(written, formula.start()));
                    paragraph.verbatim(dollars + new Formula(formula.group(group), false).tex() + dollars);
                    written = formula.end();
                }
            }
        }
        paragraph.text(text.substring(written));
    }
}
