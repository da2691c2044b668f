package io.fetchcache.convert.office;

import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** Writes a chart as a table of its values, and a SmartArt diagram as a list of its labels. */
final class OoxmlGraphics {
    private OoxmlGraphics() {}

    static void write(OoxmlPart part, XmlElement graphic, Element parent, Output output) {
        if (graphic.child("chart").exists()) {
            chart(part.part(graphic.child("chart").attr("r:id")).xml().child("chart"), parent, output);
        } else if (graphic.child("relIds").exists()) {
            Element list = output.add(parent, "ul");
            for (XmlElement label :
                    part.part(graphic.child("relIds").attr("r:dm")).xml().findAll("p")) {
                if (!plainText(label).isBlank()) {
                    output.add(list, "li", plainText(label));
                }
            }
        }
    }

    /** The text of runs, without the phonetic guides that Japanese text may carry. */
    static String plainText(XmlElement element) {
        return switch (element.name()) {
            case "t" -> element.text();
            case "br" -> " ";
            case "rPh" -> "";
            default -> element.children().stream().map(OoxmlGraphics::plainText).collect(Collectors.joining());
        };
    }

    private static void chart(XmlElement chart, Element parent, Output output) {
        output.chartCaption(parent, plainText(chart.child("title")));
        SheetTable table = new SheetTable(output);
        CellFormatter formatter = new CellFormatter(false);
        int column = 0;
        String categoriesBefore = "";
        for (XmlElement series : chart.findAll("ser")) {
            XmlElement categories = series.child(series.child("cat").exists() ? "cat" : "xVal");
            // Series usually share their categories. One that has its own gets a column for them.
            if (!categories.text().equals(categoriesBefore)) {
                categoriesBefore = categories.text();
                points(categories, column++, table, formatter);
            }
            table.put(0, column, series.child("tx").find("v").text());
            points(series.child(series.child("val").exists() ? "val" : "yVal"), column++, table, formatter);
        }
        table.writeTable(parent);
    }

    private static void points(XmlElement data, int column, SheetTable table, CellFormatter formatter) {
        String format = data.find("formatCode").text();
        XmlElement innermostLevel = data.find("lvl").exists() ? data.find("lvl") : data;
        for (XmlElement point : innermostLevel.findAll("pt")) {
            String value = point.child("v").text();
            table.put(
                    point.number("idx", 0) + 1, column, format.isEmpty() ? value : formatter.format(value, 0, format));
        }
    }
}
