package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import org.jsoup.nodes.Element;

/** The example of docs/extending-converters.md. */
final class TsvConverter implements Converter {
    @Override
    public String name() {
        return "tab-separated values";
    }

    @Override
    public boolean accepts(Source source) {
        return source.mediaType().equals("text/tab-separated-values") && !source.raw();
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        budget.allocate(2L * source.bytes().length, "characters");
        Element table = new Element("table");
        new String(source.bytes(), UTF_8).lines().forEach(line -> {
            budget.allocate(200L * (1 + line.chars().filter(c -> c == '\t').count()), "table cells");
            String cellTag = table.childNodeSize() == 0 ? "th" : "td";
            Element row = table.appendElement("tr").id("row-" + table.childNodeSize());
            for (String value : line.split("\t", -1)) {
                row.appendElement(cellTag).text(value);
            }
        });
        return MarkdownWriter.convert(table, source.url(), budget);
    }
}
