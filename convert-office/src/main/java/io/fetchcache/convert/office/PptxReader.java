package io.fetchcache.convert.office;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** Reads one slide of a PowerPoint file, or its speaker notes: text, lists, tables, charts and diagrams. */
final class PptxReader {
    private static final Set<String> TITLES = Set.of("title", "ctrTitle");
    /** What a layout repeats on every slide. */
    private static final Set<String> REPEATED = Set.of("sldNum", "dt", "ftr", "hdr", "sldImg");
    /** The placeholders whose paragraphs have bullets unless they say otherwise. One with no type is an object. */
    private static final Set<String> BULLETED = Set.of("", "obj", "body");

    private final OoxmlPart part;
    private final Output output;
    private final boolean isNotes;

    private PptxReader(OoxmlPart part, Output output, boolean isNotes) {
        this.part = part;
        this.output = output;
        this.isNotes = isNotes;
    }

    static void read(OoxmlPart presentation, Output output) {
        List<XmlElement> entries = presentation.xml().child("sldIdLst").children("sldId");
        for (int i = 0; i < entries.size(); i++) {
            int number = i + 1;
            OoxmlPart part = presentation.part(entries.get(i).attr("r:id"));
            part.forEachChildOf("", slide -> new PptxReader(part, output, false).slide(slide, number));
        }
    }

    private void slide(XmlElement slide, int number) {
        if (output.skips(!slide.attr("show").isEmpty() && !slide.isOn("show"))) {
            return;
        }
        output.slideHeading(number, title(slide));
        shapes(slide.child("cSld").child("spTree"), output.root());
        part.related("notesSlide")
                .ifPresent(notes -> output.speakerNotes(parent -> notes.forEachChildOf(
                        "cSld", tree -> new PptxReader(notes, output, true).shapes(tree, parent))));
    }

    private static String title(XmlElement slide) {
        return slide.findAll("sp").stream()
                .filter(shape -> TITLES.contains(shape.find("ph").attr("type")))
                .flatMap(shape -> shape.findAll("p").stream())
                .map(OoxmlGraphics::plainText)
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private void shapes(XmlElement group, Element parent) {
        for (XmlElement shape : group.children()) {
            XmlElement about = shape.find("cNvPr");
            switch (about.isOn("hidden") && !shape.is("AlternateContent") ? "" : shape.name()) {
                case "grpSp" -> shapes(shape, parent);
                case "AlternateContent" -> shapes(shape.child("Choice"), parent);
                case "pic" -> output.image(output.add(parent, "p"), about.attr("descr"));
                case "sp" -> textShape(shape, parent);
                case "graphicFrame" -> {
                    XmlElement graphic = shape.find("graphicData");
                    table(graphic.child("tbl"), parent);
                    OoxmlGraphics.write(part, graphic, parent, output);
                }
                default -> {}
            }
        }
    }

    private void textShape(XmlElement shape, Element parent) {
        XmlElement placeholder = shape.find("ph");
        String type = placeholder.attr("type");
        if (!TITLES.contains(type) && !REPEATED.contains(type)) {
            paragraphs(
                    shape.child("txBody"),
                    placeholder.exists() && BULLETED.contains(type) && !isNotes,
                    output.add(parent, "div"));
        }
    }

    private void table(XmlElement source, Element parent) {
        Element table = output.add(parent, "table");
        for (XmlElement row : source.children("tr")) {
            Element tr = output.add(table, "tr");
            for (XmlElement cell : row.children("tc")) {
                if (!cell.isOn("hMerge") && !cell.isOn("vMerge")) {
                    String tag = table.childNodeSize() == 1 ? "th" : "td";
                    paragraphs(
                            cell.child("txBody"),
                            false,
                            output.cell(tr, tag, cell.number("gridSpan", 1), cell.number("rowSpan", 1)));
                }
            }
        }
    }

    private void paragraphs(XmlElement body, boolean bulletsByDefault, Element parent) {
        ListBuilder lists = new ListBuilder(output, parent);
        ListCounter counter = new ListCounter();
        for (XmlElement paragraph : body.children("p")) {
            if (OoxmlGraphics.plainText(paragraph).isBlank()) {
                continue;
            }
            XmlElement properties = paragraph.child("pPr");
            XmlElement numbering = properties.child("buAutoNum");
            int level = Math.min(properties.number("lvl", 0), ListCounter.LEVELS - 1);
            if (numbering.exists()) {
                runs(paragraph, lists.item(level, label(numbering, counter, level)));
            } else {
                counter.restart(level);
                boolean bullet = properties.child("buChar").exists()
                        || properties.child("buBlip").exists()
                        || (bulletsByDefault && !properties.child("buNone").exists());
                runs(paragraph, bullet ? lists.item(level, "") : output.add(parent, "p"));
            }
        }
    }

    /** The numbering's type spells out its look, as in {@code alphaLcParenR} for "a)". */
    private static String label(XmlElement numbering, ListCounter counter, int level) {
        String type = numbering.attr("type");
        String format = type.startsWith("alpha") ? "a" : type.startsWith("roman") ? "i" : "1";
        int start = numbering.number("startAt", 1);
        counter.count(level, start);
        String number = counter.number(level, start, type.contains("Uc") ? format.toUpperCase(Locale.ROOT) : format);
        return (type.endsWith("ParenBoth") ? "(" : "") + number + (type.contains("Paren") ? ")" : ".");
    }

    private void runs(XmlElement paragraph, Element parent) {
        for (XmlElement run : paragraph.children()) {
            XmlElement look = run.child("rPr");
            if (run.is("br")) {
                output.add(parent, "br");
            } else if (run.is("m")) {
                output.formula(parent, OfficeMath.tex(run));
            } else if (run.child("t").exists()) {
                XmlElement link = look.child("hlinkClick");
                // A link with an action leads to another slide or runs a macro.
                Element place =
                        output.link(parent, link.attr("action").isEmpty() ? part.target(link.attr("r:id")) : "");
                List<String> tags = StyleSheet.tags(
                        look.isOn("b"),
                        look.isOn("i"),
                        look.attr("strike").matches("(sng|dbl)Strike"),
                        StyleSheet.isMonospace(look.child("latin").attr("typeface")),
                        look.attr("baseline").startsWith("-") ? -1 : look.number("baseline", 0));
                output.text(
                        output.styled(place, tags),
                        SymbolFonts.decodePrivateUse(
                                look.child("sym").attr("typeface"),
                                run.child("t").text()));
            }
        }
    }
}
