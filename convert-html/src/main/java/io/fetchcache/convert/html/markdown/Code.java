package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.InvisibleCharacters;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** Recovers source code from what a syntax highlighter made of it. */
final class Code implements NodeFilter {
    private static final Pattern GUTTER_CLASS =
            Pattern.compile("(?i)gutter|line-?_?n(?:o|um)|blob-num|ln-num|crayon-num|(?:^| )(?:ln|lnt|lntd|gl)(?: |$)");
    private static final Pattern LANGUAGE_CLASS = Pattern.compile(
            "(?:^| )(?:language-|lang-|highlight-(?:source-|text-)?|brush: ?|sourceCode |hljs (?!language-))([\\w+#-]{1,20})");
    private static final Pattern LANGUAGE_NAME = Pattern.compile("[\\w+#.-]{1,20}");
    private static final Set<String> NO_LANGUAGE =
            Set.of("none", "text", "plain", "plaintext", "default", "auto", "undefined", "nohighlight", "txt");
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0E-\\x1F]");
    private static final int WRAPPERS = 3;

    private final Consumer<Element> visited;
    private final StringBuilder code = new StringBuilder();
    /** An element ended a line, so a line break that follows it in the markup is the same one. */
    private boolean lineEnded;
    /** The open element that is marked as added or removed. */
    private @Nullable Element marked;

    /** It waits for text, since a marked line may have further wrappers that each start a line. */
    private String waitingMark = "";

    private String closingMark = "";

    private Code(Consumer<Element> visited) {
        this.visited = visited;
    }

    /** The code to the character, less the blank lines around it. {@code visited} gets each element inside. */
    static String text(Element block, Consumer<Element> visited) {
        Code reader = new Code(visited);
        block.filter(reader);
        String code = InvisibleCharacters.strip(reader.code.toString())
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        code = CONTROL.matcher(code.replace('\u00A0', ' ')).replaceAll("").stripTrailing();
        int indent = code.length() - code.stripLeading().length();
        return code.substring(code.lastIndexOf('\n', indent) + 1);
    }

    /** Text kept to the character, in a fence that it cannot close. The language may be empty. */
    static String fence(String code, String language) {
        String fence = "`".repeat(Math.max(3, Escaper.longestBacktickRun(code) + 1));
        return fence + language + "\n" + code + "\n" + fence;
    }

    /** Whether a {@code code} element outside {@code pre} is laid out as lines all the same. */
    static boolean isBlock(Element code) {
        Element parent = code.parent();
        // In a sentence, a line break in the source is only where the author's editor wrapped.
        boolean inSentence = isWords(code.previousSibling()) || isWords(code.nextSibling());
        boolean standsAlone = parent != null
                && parent.childNodeSize() == 1
                && code.childrenSize() == 0
                && (parent.nameIs("div") || Styling.keepsLines(parent));
        for (Node child = code.firstChild(); child != null; child = child.nextSibling()) {
            boolean breaks = child instanceof TextNode text
                    ? ((code.hasAttr("class") && !inSentence) || standsAlone || Styling.keepsLines(code))
                            && text.getWholeText().strip().indexOf('\n') >= 0
                    : child.nameIs("br") || child.nameIs("div") || child.nameIs("pre");
            if (breaks) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWords(@Nullable Node node) {
        return node instanceof TextNode text && !text.isBlank();
    }

    /** Whether a span is code from a wiki's highlighter, which uses no {@code code} element. */
    static boolean isHighlighted(Element span) {
        String classes = span.attr("class");
        return classes.startsWith("mw-geshi") || classes.startsWith("mw-highlight");
    }

    /** Whether a table is only a way to set line numbers beside code. */
    static boolean isNumberedListing(Element table) {
        Element first = Nearby.find(table, element -> element.nameIs("td") || element.nameIs("th"));
        Element second = first == null ? null : first.nextElementSibling();
        return first != null
                && second != null
                && second.nextElementSibling() == null
                && (second.className().contains("code") || Nearby.find(second, Code::isCodeElement) != null)
                && isGutter(first);
    }

    /** The language that the block, its {@code code} element or a wrapper names, or nothing. */
    static String language(Element block) {
        Element inner = Nearby.find(
                block, element -> isCodeElement(element) && !named(element).isEmpty());
        String language = inner == null ? "" : named(inner);
        Element wrapper = block;
        for (int i = 0; i <= WRAPPERS && wrapper != null && language.isEmpty(); i++) {
            language = wrapper.nameIs("body") || wrapper.nameIs("html") ? "" : named(wrapper);
            wrapper = wrapper.parent();
        }
        return NO_LANGUAGE.contains(language) ? "" : language;
    }

    private static String named(Element element) {
        String name = element.hasAttr("data-language") ? element.attr("data-language") : element.attr("data-lang");
        String classes = element.className();
        if (name.isEmpty() && classes.length() < 300) {
            Matcher inClass = LANGUAGE_CLASS.matcher(classes);
            name = inClass.find() ? inClass.group(1) : "";
        }
        return LANGUAGE_NAME.matcher(name).matches() ? name.toLowerCase(Locale.ROOT) : "";
    }

    private static boolean isCodeElement(Element element) {
        return element.nameIs("pre") || element.nameIs("code");
    }

    private static boolean isCopyButton(Element element) {
        return element.nameIs("button")
                && Nearby.find(
                                element,
                                part -> (part.className() + part.ownText())
                                        .toLowerCase(Locale.ROOT)
                                        .contains("copy"))
                        != null;
    }

    /** The types and documentation that an editor-like listing shows on hover. */
    private static boolean isHoverText(Element element) {
        String classes = element.className();
        return classes.contains("popup") || classes.contains("popover") || classes.contains("hover-info");
    }

    private static boolean isGutter(Element element) {
        boolean numberedCell = element.nameIs("td")
                && element.nextElementSibling() != null
                && Nearby.find(element, inner -> inner.nameIs("pre")) != null;
        return (numberedCell
                        || (startsLikeNumber(element)
                                && GUTTER_CLASS.matcher(element.className()).find()))
                && holdsOnlyNumbers(element);
    }

    /** Spares nearly every highlighted token the look at its classes. */
    private static boolean startsLikeNumber(Element element) {
        return !(element.firstChild() instanceof TextNode text) || isNumbers(text.getWholeText());
    }

    private static boolean holdsOnlyNumbers(Element element) {
        boolean[] only = {true};
        element.filter((node, depth) -> {
            only[0] = depth <= WRAPPERS + 1 && !(node instanceof TextNode text && !isNumbers(text.getWholeText()));
            return only[0] ? FilterResult.CONTINUE : FilterResult.STOP;
        });
        return only[0];
    }

    private static boolean isNumbers(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isDigit(text.charAt(i)) && !Paragraph.isSpace(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode text) {
            append(text);
        } else if (node instanceof Element element && depth > 0) {
            visited.accept(element);
            if (isCopyButton(element) || isHoverText(element) || (!element.nameIs("code") && isGutter(element))) {
                return FilterResult.SKIP_ENTIRELY;
            } else if (element.nameIs("br")) {
                code.append('\n');
                lineEnded = false;
            } else if (element.nameIs("sup") || element.nameIs("sub")) {
                code.append(element.nameIs("sup") ? "^{" : "_{");
            } else if (depth == 1
                    && element.nameIs("code")
                    && !atLineStart()
                    && !named(element).isEmpty()) {
                // One listing in several languages, of which a script shows one.
                code.append("\n\n");
            } else if (isLine(element) && !atLineStart()) {
                code.append('\n');
            }
            String mark = DiffMarks.opening(element, atLineStart());
            if (!mark.isEmpty() && marked == null) {
                marked = element;
                closingMark = DiffMarks.closing(mark);
                waitingMark = mark;
            }
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node.equals(marked)) {
            code.append(waitingMark.isEmpty() ? closingMark : "");
            waitingMark = "";
            marked = null;
        }
        if (node.nameIs("sup") || node.nameIs("sub")) {
            code.append('}');
        } else if (node instanceof Element element && isLine(element) && (!atLineStart() || isEmptyLine(element))) {
            code.append('\n');
            lineEnded = true;
        }
        return FilterResult.CONTINUE;
    }

    private void append(TextNode node) {
        String text = node.getWholeText();
        Node parent = node.parent();
        boolean betweenCells = parent != null
                && (parent.nameIs("tr") || parent.nameIs("tbody") || parent.nameIs("table"))
                && text.isBlank();
        if (!betweenCells && !text.isEmpty()) {
            code.append(waitingMark);
            waitingMark = "";
            code.append(text, lineEnded && text.startsWith("\n") ? 1 : 0, text.length());
            lineEnded = false;
        }
    }

    private boolean atLineStart() {
        return code.length() == 0 || code.charAt(code.length() - 1) == '\n';
    }

    /** Highlighters that wrap each line often leave the break between lines to a style sheet. */
    private static boolean isLine(Element element) {
        return switch (element.normalName()) {
            case "div", "p", "li", "tr", "pre" -> true;
            case "span" -> element.hasClass("line") || element.hasClass("code-line") || element.hasAttr("data-line");
            default -> false;
        };
    }

    private static boolean isEmptyLine(Element line) {
        return line.childNodeSize() == 0 && line.className().contains("line");
    }
}
