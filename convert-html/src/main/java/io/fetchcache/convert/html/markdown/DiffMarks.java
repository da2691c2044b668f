package io.fetchcache.convert.html.markdown;

import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * The marks for code that a listing shows as removed or added by colour alone. Without them, a removed line would read
 * as live code. A line gets diff's {@code -} or {@code +}, and part of a line gets wdiff's {@code [-…-]} or {@code {+…+}}.
 */
final class DiffMarks {
    private static final Pattern REMOVED =
            Pattern.compile("(?:^|[ _-])(?:del|deleted|deletion|remove|removed)(?: |$|-line)");
    private static final Pattern ADDED = Pattern.compile("(?:^|[ _-])(?:ins|inserted|addition|add|added)(?: |$|-line)");

    private DiffMarks() {}

    /** What to write ahead of {@code element}, which is nothing if it is unchanged or has its mark as text. */
    static String opening(Element element, boolean atLineStart) {
        boolean removedTag = element.nameIs("del") || element.nameIs("s") || element.nameIs("strike");
        if (removedTag || element.nameIs("ins")) {
            boolean wholeLine = atLineStart && endsLine(element);
            return wholeLine ? lineMark(element, removedTag) : removedTag ? "[-" : "{+";
        }
        String classes = atLineStart ? element.className() + " " + element.attr("data-diff") : "";
        if (!classes.contains("line") && !classes.contains("diff") && !classes.contains("code")) {
            return "";
        }
        boolean removed = REMOVED.matcher(classes).find();
        return removed || ADDED.matcher(classes).find() ? lineMark(element, removed) : "";
    }

    static String closing(String opening) {
        return opening.equals("[-") ? "-]" : opening.equals("{+") ? "+}" : "";
    }

    private static String lineMark(Element line, boolean removed) {
        Node first = line;
        while (first.firstChild() != null) {
            first = first.childNode(0);
        }
        String sign = removed ? "-" : "+";
        return first instanceof TextNode text && text.getWholeText().startsWith(sign) ? "" : sign + " ";
    }

    /** Whether the element is one line, up to its end. */
    private static boolean endsLine(Element element) {
        String own = element.wholeOwnText();
        Node next = element.nextSibling();
        return own.stripTrailing().indexOf('\n') < 0
                && (next == null
                        || own.endsWith("\n")
                        || (next instanceof TextNode text && text.getWholeText().startsWith("\n")));
    }
}
