package io.fetchcache.convert.html.content;

import org.jsoup.nodes.Element;

/** The part that an element plays in laying out text. */
enum ElementType {
    INLINE,
    CONTAINER,
    PARAGRAPH,
    HEADING,
    LIST,
    ITEM,
    TABLE,
    ROW,
    CODE,
    CONTROL,
    /** An image, a player or a frame: shown, but with no text to measure. */
    PICTURE,
    FORMULA,
    /** Has text that is not for reading: the options of a menu, the labels in a drawing. */
    WIDGET,
    IGNORED;

    static ElementType of(Element element) {
        return switch (element.normalName()) {
            case "div",
                    "body",
                    "main",
                    "article",
                    "section",
                    "nav",
                    "aside",
                    "header",
                    "footer",
                    "form",
                    "fieldset",
                    "figure",
                    "figcaption",
                    "blockquote",
                    "details",
                    "dialog",
                    "address",
                    "center",
                    "hgroup",
                    "hr" -> CONTAINER;
            case "p", "summary", "caption", "legend" -> PARAGRAPH;
            case "h1", "h2", "h3", "h4", "h5", "h6" -> HEADING;
            case "ul", "ol", "dl", "menu" -> LIST;
            case "li", "dt", "dd" -> ITEM;
            case "table" -> TABLE;
            case "tr" -> ROW;
            // A row of data is read as one line; a cell that lays out a page holds much more.
            case "td", "th" -> element.childNodeSize() > 5 ? CONTAINER : INLINE;
            case "pre", "xmp", "listing", "plaintext" -> CODE;
            case "button", "label" -> CONTROL;
            case "img", "amp-img", "iframe", "video", "audio", "embed", "object" -> PICTURE;
            case "math", "mjx-container" -> FORMULA;
            case "script" -> element.attr("type").startsWith("math/") ? FORMULA : IGNORED;
            case "svg", "select", "textarea" -> WIDGET;
            case "template" -> element.hasAttr("shadowrootmode") ? CONTAINER : IGNORED;
            case "style", "noembed", "noframes", "datalist", "input", "canvas", "source", "title", "link", "meta" ->
                IGNORED;
            default -> INLINE;
        };
    }
}
