package io.fetchcache.convert.office;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Reads the inside of one Word paragraph: runs of text, links, fields, notes, formulas and drawings. */
final class DocxRuns {
    private static final Pattern LINK_FIELD = Pattern.compile("^\\s*HYPERLINK\\s+\"([^\"]+)\"");

    private final DocxReader blocks;
    private final DocxStyles styles;
    private final OoxmlPart part;
    private final Output output;
    private final XmlElement paragraph;
    private final Element floating;

    // A field is a series of runs: "begin", its instruction, "separate", the text that it shows, and "end".
    private final StringBuilder instruction = new StringBuilder();
    private @Nullable Element fieldLink;

    /** @param floating takes text boxes and charts, which are written after the paragraph that they are tied to */
    DocxRuns(
            DocxReader blocks,
            DocxStyles styles,
            OoxmlPart part,
            Output output,
            XmlElement paragraph,
            Element floating) {
        this.blocks = blocks;
        this.styles = styles;
        this.part = part;
        this.output = output;
        this.paragraph = paragraph;
        this.floating = floating;
    }

    void write(Element parent) {
        inline(paragraph, parent);
    }

    private void inline(XmlElement container, Element parent) {
        for (XmlElement child : container.children()) {
            switch (child.name()) {
                case "pPr", "sdtPr", "del", "moveFrom", "Fallback" -> {}
                case "r" -> {
                    if (!styles.isHidden(paragraph, child)) {
                        run(child, styles.tags(child), parent);
                    }
                }
                case "hyperlink" -> inline(child, output.link(parent, address(child)));
                case "fldSimple" -> inline(child, output.link(parent, fieldAddress(child.attr("instr"))));
                case "bookmarkStart" -> output.anchor(parent, child.attr("name"));
                case "oMath" -> output.formula(parent, OfficeMath.tex(child));
                default -> inline(child, parent);
            }
        }
    }

    private void run(XmlElement run, List<String> tags, Element parent) {
        for (XmlElement child : run.children()) {
            Element place = Objects.requireNonNullElse(fieldLink, parent);
            switch (child.name()) {
                case "t" -> output.text(output.styled(place, tags), SymbolFonts.decode(styles.font(run), child.text()));
                case "sym" -> output.text(output.styled(place, tags), symbol(child));
                case "tab", "ptab" -> output.text(place, "\t");
                case "br", "cr" -> output.add(place, "br");
                case "noBreakHyphen" -> output.text(output.styled(place, tags), "-");
                case "footnoteReference", "endnoteReference", "commentReference" -> blocks.note(part, child, parent);
                case "instrText" -> instruction.append(child.text());
                case "fldChar" -> field(child, parent);
                case "ruby" -> inline(child.child("rubyBase"), place);
                // Each choice is followed by a fallback that shows the same thing to older programs.
                case "AlternateContent" -> drawing(child.child("Choice"), place);
                case "drawing", "pict", "object" -> drawing(child, place);
                default -> {}
            }
        }
    }

    private void field(XmlElement mark, Element parent) {
        XmlElement box = mark.child("ffData").child("checkBox");
        if (box.exists()) {
            XmlElement state = box.child(box.child("checked").exists() ? "checked" : "default");
            output.text(parent, state.exists() && (state.attr("val").isEmpty() || state.isOn("val")) ? "☒" : "☐");
        }
        fieldLink = mark.attr("fldCharType").equals("separate")
                ? output.link(parent, fieldAddress(instruction.toString()))
                : null;
        instruction.setLength(0);
    }

    private void drawing(XmlElement drawing, Element place) {
        output.image(place, drawing.find("docPr").attr("descr"));
        drawing.findAll("txbxContent").forEach(box -> blocks.blocks(part, box, floating));
        OoxmlGraphics.write(part, drawing.find("graphicData"), floating, output);
    }

    private String address(XmlElement link) {
        String target = part.target(link.attr("r:id"));
        return target.isEmpty() || link.attr("anchor").isEmpty() ? target : target + "#" + link.attr("anchor");
    }

    private static String symbol(XmlElement symbol) {
        String code = symbol.attr("char");
        return code.matches("\\p{XDigit}{1,4}")
                ? SymbolFonts.decode(symbol.attr("font"), Character.toString(Integer.parseInt(code, 16)))
                : "";
    }

    private static String fieldAddress(String instruction) {
        Matcher link = LINK_FIELD.matcher(instruction);
        return link.find() ? link.group(1) : "";
    }
}
