package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.InvisibleCharacters;
import io.fetchcache.convert.Source;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * Reads the Markdown that a site offers in place of a page. Its front matter or first heading gives the properties, and
 * its links are made absolute, as those of the page would be. With {@code raw=true} it is plain text, and unchanged.
 */
final class MarkdownConverter implements Converter {
    private static final int MAX_HEAD = 4000;
    private static final Pattern FRONT_MATTER = Pattern.compile("(?s)\\A---\\R(.*?)\\R---");
    private static final Pattern HEADING = Pattern.compile("(?m)^(?:# +(.+)|```|~~~)");
    private static final Pattern FENCE = Pattern.compile("[ >]*+(`{3,}+|~{3,}+)(.*)\\R?");
    /** A code span, which is passed over, or else the address of an inline link or of a link's definition. */
    private static final Pattern CODE_OR_LINK = Pattern.compile(
            "``.{0,500}?``|`[^`]{0,500}+`|(?:]\\(|^\\[[^]^]{1,100}+]: ++)(?![a-zA-Z][\\w+.-]{0,20}:|#)([^\\s()<>]{1,2000}+)(?=\\)| [\"']|\\s*+$)");

    @Override
    public String name() {
        return "Markdown";
    }

    @Override
    public boolean accepts(Source source) {
        return !source.raw()
                && source.mediaType().endsWith("markdown")
                && ContentSniffer.syntax(source) == ContentSniffer.Syntax.TEXT;
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        String text = InvisibleCharacters.strip(TextDecoder.decode(source, budget));
        return Conversion.markdown(withAbsoluteLinks(text, HttpUrl.get(source.url()), budget))
                .withProperties(properties(text.substring(0, Math.min(text.length(), MAX_HEAD))));
    }

    private static DocumentProperties properties(String head) {
        Matcher front = FRONT_MATTER.matcher(head);
        String fields = front.find() ? front.group(1) : "";
        Matcher heading = HEADING.matcher(head.substring(fields.length()));
        String title = field(fields, "title");
        return DocumentProperties.of(
                title.isEmpty() && heading.find() ? Objects.toString(heading.group(1), "") : title,
                field(fields, "author"),
                field(fields, "date|published|pubDate"),
                field(fields, "lang|language"));
    }

    private static String field(String frontMatter, String names) {
        Matcher field = Pattern.compile("(?m)^(?:" + names + "): *+([\"']?)([^>|\\[{].*?)\\1 *$")
                .matcher(frontMatter);
        return field.find() ? field.group(2) : "";
    }

    private static String withAbsoluteLinks(String text, HttpUrl base, ConversionBudget budget) {
        StringBuilder out = new StringBuilder();
        String openFence = "";
        for (int start = 0, end; start < text.length(); start = end) {
            end = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start) + 1;
            String line = text.substring(start, end);
            budget.allocate(4L * line.length(), "lines of Markdown");
            Matcher fence = FENCE.matcher(line);
            if (fence.matches()) {
                boolean closes =
                        fence.group(1).startsWith(openFence) && fence.group(2).isBlank();
                openFence = openFence.isEmpty()
                        ? (fence.group(2).contains("`") ? "" : fence.group(1))
                        : closes ? "" : openFence;
            }
            // An indented line is code, unless it is an item of a nested list.
            boolean indented = (line.startsWith("    ") || line.startsWith("\t"))
                    && !line.stripLeading().matches("(?s)([-*+]|\\d+\\.) .*");
            out.append(openFence.isEmpty() && !indented && line.contains("]") ? absolute(line, base, budget) : line);
        }
        return out.toString();
    }

    private static String absolute(String line, HttpUrl base, ConversionBudget budget) {
        return CODE_OR_LINK.matcher(line).replaceAll(match -> {
            HttpUrl address = match.group(1) == null ? null : base.resolve(match.group(1));
            String replacement =
                    address == null ? match.group() : line.substring(match.start(), match.start(1)) + address;
            budget.allocate(4L * (replacement.length() - match.group().length()), "links");
            return Matcher.quoteReplacement(replacement);
        });
    }
}
