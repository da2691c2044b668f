package io.fetchcache.convert.html.markdown;

import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * A formula as TeX. Typesetters leave up to three copies of each in a page: the source, MathML and a picture made of
 * spans. One is written; an element that is only another copy gives a formula with no text.
 */
record Formula(String tex, boolean display) {
    private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)%[^\\n]*+");
    private static final Pattern MARKUP = Pattern.compile("<(?=[a-zA-Z/!?])|](?=\\()");
    private static final Formula COPY = new Formula("", false);

    Formula {
        Paragraph oneLine = new Paragraph();
        // A comment would swallow the rest of the formula once its lines are joined.
        int lastLine = tex.lastIndexOf('\n') + 1;
        oneLine.text(COMMENT.matcher(tex.substring(0, lastLine)).replaceAll("") + tex.substring(lastLine));
        // TeX ignores the space, and a Markdown parser then sees no tag or link.
        tex = MARKUP.matcher(oneLine.plainText()).replaceAll("$0 ");
        if (tex.startsWith("{\\displaystyle ") && tex.endsWith("}")) {
            tex = tex.substring("{\\displaystyle ".length(), tex.length() - 1).strip();
        }
    }

    /** The formula that {@code element} shows, if it shows one. */
    static @Nullable Formula of(Element element) {
        if (element.nameIs("script")) {
            String type = element.attr("type");
            return type.startsWith("math/tex") ? new Formula(element.data(), type.contains("display")) : null;
        }
        if (element.nameIs("math") || element.nameIs("mjx-container")) {
            return fromMathMl(element, element.attr("display").equals("true"));
        }
        String classes = element.attr("class");
        if (!classes.contains("ath") && !classes.contains("katex")) {
            return null;
        }
        if (classes.contains("MathJax")) {
            return precedesItsSource(element) ? COPY : fromMathMl(element, classes.contains("Display"));
        }
        if (element.hasClass("katex") || element.hasClass("katex-display") || element.hasClass("mwe-math-element")) {
            return fromMathMl(element, element.hasClass("katex-display"));
        }
        return element.childrenSize() == 0 ? delimited(element.text()) : null;
    }

    /** The formula of an image that was made from TeX and keeps it as its description. */
    static @Nullable Formula ofImage(Element image) {
        boolean typeset = image.hasClass("latex") || image.hasClass("math") || image.hasClass("tex");
        return typeset && !image.attr("alt").isBlank() ? new Formula(image.attr("alt"), false) : null;
    }

    private static boolean precedesItsSource(Element copy) {
        Element next = copy.nextElementSibling();
        if (next != null && next.className().contains("MathJax")) {
            return copy.hasClass("MathJax_Preview");
        }
        return next != null && next.nameIs("script") && next.attr("type").startsWith("math/tex");
    }

    private static @Nullable Formula fromMathMl(Element wrapper, boolean display) {
        Element math = Nearby.find(wrapper, element -> element.nameIs("math"));
        Element assistive = wrapper.lastElementChild();
        if (math == null && assistive != null) {
            math = Nearby.find(assistive, element -> element.nameIs("math"));
        }
        return math == null
                ? null
                : new Formula(MathMl.tex(math), display || math.attr("display").equals("block"));
    }

    /** TeX that waits in the page for a script to typeset it. */
    private static @Nullable Formula delimited(String text) {
        boolean inline = text.startsWith("\\(") && text.endsWith("\\)");
        boolean display =
                (text.startsWith("\\[") && text.endsWith("\\]")) || (text.startsWith("$$") && text.endsWith("$$"));
        if ((inline || display) && text.length() > 4) {
            return new Formula(text.substring(2, text.length() - 2), display);
        }
        if (text.length() > 2 && text.startsWith("$") && text.indexOf('$', 1) == text.length() - 1) {
            return new Formula(text.substring(1, text.length() - 1), false);
        }
        return text.startsWith("\\begin{") ? new Formula(text, true) : null;
    }
}
