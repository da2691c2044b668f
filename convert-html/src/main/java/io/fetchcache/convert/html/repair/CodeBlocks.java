package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Makes a {@code pre} of code that is marked up without one, so that it keeps its lines and indents. */
final class CodeBlocks {
    private static final List<String> EDITOR_CLASSES = List.of("cm-content", "CodeMirror-code", "view-lines");
    private static final List<String> LINE_CLASSES = List.of("line", "code-line", "token-line");
    private static final int MAX_WRAPPERS = 4;

    private CodeBlocks() {}

    static void mark(PageIndex page, StyleSheet styles) {
        for (Element element : styles.notable()) {
            Style style = styles.of(element);
            if (style.has(Effect.KEEPS_SPACES)) {
                // The writer reads inline styles only.
                element.attr("style", "white-space:pre");
                boolean indented = style.has(Effect.NEVER_WRAPS)
                        && element.wholeOwnText().strip().contains("\n ");
                boolean listing = style.has(Effect.MONOSPACE)
                        && element.nameIs("div")
                        && !element.className().contains("line");
                if (indented || listing) {
                    toPre(element);
                }
            }
        }
        // A box that comes filled with several lines is a listing to copy or to edit, not a form's field. One
        // that holds markup is left alone, because news sites offer a copy of the whole article that way.
        page.withTag("textarea").stream()
                .filter(box -> box.nameIs("textarea") && box.wholeText().strip().contains("\n"))
                .filter(box -> !box.wholeText().strip().startsWith("<"))
                .forEach(box -> box.tagName("pre"));
        EDITOR_CLASSES.forEach(name -> page.withClass(name).forEach(CodeBlocks::toPre));
        LINE_CLASSES.stream()
                .flatMap(name -> page.withClass(name).stream())
                .filter(line -> line.nameIs("div")
                        && line.previousElementSibling() == null
                        && line.nextElementSibling() != null)
                .map(Element::parent)
                .filter(lines ->
                        lines != null && lines.nameIs("div") && (Cue.CODE.isOn(lines) || Cue.CODE.isOn(lines.parent())))
                .forEach(CodeBlocks::toPre);
    }

    private static void toPre(Element element) {
        boolean inCode = Stream.iterate(element, Objects::nonNull, Element::parent)
                .limit(MAX_WRAPPERS)
                .anyMatch(outer -> outer.nameIs("pre") || outer.nameIs("code"));
        if (!inCode && (element.nameIs("div") || element.nameIs("span") || element.nameIs("p"))) {
            element.tagName("pre");
        }
    }
}
