package io.fetchcache.convert.html.markdown;

import static io.fetchcache.convert.html.markdown.ElementWriter.Exit.DONE;
import static io.fetchcache.convert.html.markdown.ElementWriter.Exit.NOTHING;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.markdown.Blocks.Gap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Walks a tree once and writes each element as Markdown. Entering an element returns what to do on leaving it. */
final class ElementWriter implements NodeFilter {
    enum Exit implements Runnable {
        NOTHING,
        /** The element is written, or has nothing to show: its children are not visited. */
        DONE;

        @Override
        public void run() {}
    }

    private static final int MAX_BUTTON_TEXT = 12;
    private static final Set<String> PERMALINK_SIGNS = Set.of("#", "¶", "§", "🔗");

    private final Blocks blocks;
    private final Paragraph paragraph;
    private final Addresses addresses;
    private final Images images;
    private final Lists lists;
    private final ConversionBudget budget;
    private final Deque<Runnable> exits = new ArrayDeque<>();
    private final Runnable endBlock;
    private final Runnable closeSpan;
    private String headingLink = "";
    private boolean keepingLines;
    private boolean inSignature;

    ElementWriter(Blocks blocks, Addresses addresses, Images images, ConversionBudget budget) {
        this.budget = budget;
        this.blocks = blocks;
        this.paragraph = blocks.paragraph();
        this.addresses = addresses;
        this.images = images;
        this.lists = new Lists(blocks);
        this.endBlock = () -> blocks.separate(Gap.BLANK_LINE);
        this.closeSpan = paragraph::close;
    }

    String write(Element root) {
        root.filter(this);
        return blocks.finish();
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof Element element) {
            budget.checkpoint();
            blocks.anchor(element);
            Runnable exit = enter(element, depth);
            if (exit == DONE) {
                return FilterResult.SKIP_ENTIRELY;
            }
            exits.push(keepingLines || !Styling.keepsLines(element) ? exit : keepLinesUntil(exit));
        } else if (node instanceof TextNode text) {
            images.textFollowed(text);
            text(text.getWholeText());
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element) {
            exits.pop().run();
        }
        return FilterResult.CONTINUE;
    }

    private void text(String text) {
        int line = 0;
        for (int end; keepingLines && (end = text.indexOf('\n', line)) >= 0; line = end + 1) {
            PendingTex.write(text.substring(line, end), paragraph);
            blocks.lineBreak();
        }
        PendingTex.write(text.substring(line), paragraph);
    }

    private Runnable keepLinesUntil(Runnable exit) {
        keepingLines = true;
        return both(() -> keepingLines = false, exit);
    }

    private Runnable enter(Element element, int depth) {
        String name = element.normalName();
        return switch (name) {
            case "head", "title", "style", "noembed", "noframes", "datalist", "desc", "defs", "rp" -> DONE;
            case "canvas", "metadata" -> DONE;
            case "iframe", "video", "audio", "embed", "object" -> embed(element);
            case "template" -> depth == 0 || element.hasAttr("shadowrootmode") ? block() : DONE;
            case "script" -> formulaOr(element, DONE);
            case "span" -> Code.isHighlighted(element) ? inlineCode(element) : formulaOr(element, inline(element));
            case "math", "mjx-container" -> formulaOr(element, inline(element));
            case "div" -> formulaOr(element, NOTHING) == DONE ? DONE : signatureIn(element, block());
            case "p", "tr" -> signatureIn(element, block());
            case "section", "article", "main", "header", "footer", "aside", "nav", "address", "form" -> block();
            case "figure", "figcaption", "details", "fieldset", "legend", "center", "hgroup", "dialog" -> block();
            case "dl", "caption", "hr" -> block();
            case "td", "th" -> blocks.takesBlocks() ? block() : spaced();
            case "h1", "h2", "h3", "h4", "h5", "h6" -> signatureIn(element, heading(name.charAt(1) - '0'));
            case "ul", "ol", "menu" -> lists.enterList(element);
            case "li" -> lists.enterItem(element);
            case "dt" -> signatureIn(element, term());
            case "summary" -> Nearby.find(element, ElementWriter::isHeading) == null ? term() : block();
            case "dd" -> definition();
            case "blockquote" -> quote();
            case "pre", "xmp", "listing", "plaintext" -> code(element);
            case "code" -> inlineCode(element);
            case "kbd", "samp", "tt" -> span(Span.CODE);
            case "table" -> table(element);
            case "b", "strong" -> span(Span.BOLD);
            case "i", "em" -> span(Span.ITALIC);
            case "s", "del", "strike" -> span(Span.STRUCK);
            case "sup" -> Styling.isNumerator(element) ? between(" ", "") : span(Span.SUPERSCRIPT);
            case "sub" -> Styling.isNumerator(element.previousElementSibling()) ? NOTHING : span(Span.SUBSCRIPT);
            case "small" -> inSignature && paragraph.innermostIs(Span.CODE) ? noteInSignature() : inline(element);
            case "q" -> between("“", "”");
            case "rt" -> between("(", ")");
            case "button", "label", "option", "select", "textarea", "text" -> spaced();
            case "a" -> link(element);
            case "img", "amp-img" -> image(element);
            case "input" -> lists.checkbox(element) ? DONE : spaced();
            case "br" -> {
                blocks.lineBreak();
                yield DONE;
            }
            default -> inline(element);
        };
    }

    /** A signature is one line of code, however it is divided into blocks. */
    private Runnable block() {
        if (inSignature) {
            return spaced();
        }
        endBlock.run();
        return endBlock;
    }

    private Runnable signatureIn(Element element, Runnable exit) {
        if (inSignature || !Signatures.is(element) || !paragraph.open(Span.CODE)) {
            return exit;
        }
        inSignature = true;
        return both(this::endSignature, exit);
    }

    private Runnable noteInSignature() {
        endSignature();
        return () -> {
            inSignature = paragraph.open(Span.CODE);
            paragraph.space();
        };
    }

    private void endSignature() {
        if (inSignature) {
            inSignature = false;
            paragraph.close();
        }
    }

    private Runnable embed(Element element) {
        Embed embed = Embed.of(element);
        String target = embed == null ? "" : addresses.resolve(embed.address());
        if (embed == null || target.isEmpty()) {
            return element.nameIs("object") ? NOTHING : DONE;
        }
        paragraph.space();
        if (paragraph.openLink(target)) {
            paragraph.text(embed.label());
            paragraph.close();
        }
        paragraph.space();
        return DONE;
    }

    private Runnable span(Span span) {
        if (paragraph.open(span)) {
            return closeSpan;
        }
        return span.isScript() ? between(span.delimiter + "{", "}") : NOTHING;
    }

    private Runnable spaced() {
        return between(" ", " ");
    }

    private Runnable between(String before, String after) {
        paragraph.text(before);
        return () -> paragraph.text(after);
    }

    private Runnable heading(int level) {
        Runnable end = blocks.startHeading(level) ? blocks::endHeading : endBlock;
        boolean linked = !headingLink.isEmpty() && paragraph.openLink(headingLink);
        headingLink = "";
        return linked ? both(closeSpan, end) : end;
    }

    private Runnable term() {
        endBlock.run();
        return both(both(span(Span.BOLD), blocks::anchorToParagraph), this::newLine);
    }

    private Runnable definition() {
        newLine();
        return endBlock;
    }

    private void newLine() {
        if (!paragraph.endsWithLineBreak()) {
            blocks.lineBreak();
        }
    }

    private Runnable quote() {
        endBlock.run();
        return blocks.enter("> ", "> ") ? () -> blocks.leave(Gap.BLANK_LINE) : endBlock;
    }

    private Runnable inlineCode(Element element) {
        return Code.isBlock(element) && !inSignature ? code(element) : span(Span.CODE);
    }

    private Runnable code(Element element) {
        String code = Code.text(element, blocks::anchor);
        if (!blocks.takesBlocks()) {
            code.lines().forEach(this::codeLine);
        } else if (!code.isEmpty()) {
            blocks.block(Code.fence(code, Code.language(element)));
        }
        return DONE;
    }

    private void codeLine(String line) {
        blocks.separate(Gap.LINE);
        Runnable end = span(Span.CODE);
        paragraph.text(line);
        end.run();
        blocks.separate(Gap.LINE);
    }

    private Runnable table(Element element) {
        if (!blocks.takesBlocks() || inSignature) {
            return block();
        }
        if (Code.isNumberedListing(element)) {
            return code(element);
        }
        Table table = new Table(element);
        if (!table.holdsData()) {
            return block();
        }
        // A cell takes no tables and a data table's caption holds none, so this recursion is one level deep.
        table.captions().forEach(caption -> caption.filter(this));
        endBlock.run();
        blocks.anchors().assign(0);
        blocks.block(table.write(this::cell, blocks.anchors(), budget));
        return DONE;
    }

    private String cell(Element cell, List<String> anchorNames) {
        Blocks line = new Blocks(Blocks.Layout.CELL, budget);
        String markdown = new ElementWriter(line, addresses, images.inNewPlace(), budget).write(cell);
        anchorNames.addAll(line.anchors().names());
        return markdown;
    }

    private Runnable link(Element anchor) {
        String href = anchor.attr("href");
        if (Addresses.isWithinPage(href)) {
            return isPermalink(anchor) ? DONE : inline(anchor);
        }
        if (inSignature && paragraph.innermostIs(Span.CODE) && Signatures.isSourceLink(anchor)) {
            endSignature();
            paragraph.space();
        }
        String target = addresses.resolve(href);
        if (Addresses.carriesOnlyState(target)) {
            // Without its address, a playground's "Run" button says nothing.
            return anchor.parentNameIs("div") && anchor.text().length() <= MAX_BUTTON_TEXT ? DONE : NOTHING;
        }
        if (addresses.isThisPage(target)) {
            return isPermalink(anchor) ? DONE : inline(anchor);
        }
        if (target.isEmpty()
                || (target.startsWith("mailto:") && anchor.ownText().contains("@"))) {
            return NOTHING;
        }
        if (anchor.firstElementChild() != null && Nearby.find(anchor, ElementWriter::isHeading) != null) {
            // A card that is one big link: its heading says best where it leads.
            headingLink = target;
            return () -> headingLink = "";
        }
        return paragraph.openLink(target) ? closeSpan : NOTHING;
    }

    private Runnable image(Element image) {
        Formula formula = Formula.ofImage(image);
        if (formula != null) {
            return formula(formula);
        }
        images.write(image, paragraph);
        return DONE;
    }

    private Runnable inline(Element element) {
        if (inSignature && element.className().contains("label")) {
            return spaced();
        }
        if (element.previousSibling() instanceof Element before) {
            if (Styling.isCell(element)) {
                paragraph.space();
            } else if (Styling.maySetApart(before, element)) {
                paragraph.seam();
            }
        }
        return NOTHING;
    }

    private Runnable formulaOr(Element element, Runnable otherwise) {
        Formula formula = Formula.of(element);
        return formula == null ? otherwise : formula(formula);
    }

    private Runnable formula(Formula formula) {
        if (formula.tex().isEmpty()) {
            return DONE;
        }
        if (formula.display() && blocks.takesBlocks()) {
            blocks.block("$$" + formula.tex() + "$$");
        } else {
            paragraph.verbatim("$" + formula.tex() + "$");
        }
        return DONE;
    }

    private static boolean isPermalink(Element anchor) {
        return anchor.childNodeSize() == 1
                && anchor.firstChild() instanceof TextNode sign
                && PERMALINK_SIGNS.contains(sign.getWholeText().strip());
    }

    private static boolean isHeading(Element element) {
        String name = element.normalName();
        return name.length() == 2 && name.charAt(0) == 'h' && name.charAt(1) >= '1' && name.charAt(1) <= '6';
    }

    private static Runnable both(Runnable first, Runnable second) {
        return () -> {
            first.run();
            second.run();
        };
    }
}
