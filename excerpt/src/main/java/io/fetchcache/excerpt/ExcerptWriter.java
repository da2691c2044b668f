package io.fetchcache.excerpt;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import java.util.List;
import java.util.function.Supplier;

/** Writes each kind of reply: what it is, the text itself, and how to get more. For one request. */
final class ExcerptWriter {
    private static final int NEAREST_HEADINGS = 8;
    private static final int MAX_OTHER_SECTIONS = 3;
    private static final int SHORT_OUTLINE_CHARS = 2500;
    private static final String PARAGRAPH = "\n\n";

    private final DocumentView view;
    private final Quoter quoter;
    private final TextSelection selection;
    private final int total;
    private final int start;

    ExcerptWriter(DocumentView view, TextSelection selection) {
        this.view = view;
        this.quoter = new Quoter(view);
        this.selection = selection;
        this.total = view.whole().length();
        this.start = Math.min(selection.window().start(), total);
    }

    Document write(Supplier<SearchIndex> index) {
        String name = selection.section();
        List<Range> sections = name.isEmpty() ? List.of(view.whole()) : new SectionFinder(view).meant(name);
        if (sections.isEmpty()) {
            return unknownSection(name);
        }
        Range scope = sections.stream()
                .filter(section -> section.contains(start))
                .findFirst()
                .orElse(sections.get(0));
        if (!selection.query().isEmpty()) {
            return passages(new Search(view, index.get(), selection.query(), scope), scope);
        } else if (selection.outline()) {
            return outline(new Range(Math.min(Math.max(start, scope.start()), scope.end()), scope.end()));
        }
        // A caller who reads on from a section's end may well repeat the section's name.
        return name.isEmpty() || (start > 0 && start >= scope.end())
                ? window(view.limit(new Range(start, total), maxChars(total)))
                : section(scope, sections);
    }

    Document window(Range range) {
        Document cut = new Window(selection.window().start(), Math.max(1, range.length())).cut(view.document());
        return selection.links() ? cut : new Document(Text.of(view.read(range)), cut.metadata(), cut.hints());
    }

    /** Returns {@code section}, and says where the others of the {@code sameName} are. */
    Document section(Range section, List<Range> sameName) {
        Range rest = new Range(Math.max(start, section.start()), section.end());
        int maxChars = maxChars(Integer.MAX_VALUE);
        Metadata metadata = view.document().metadata();
        String closing = closing(section, sameName);
        int quotedLength = quoter.length(rest);
        if (quotedLength <= maxChars) {
            boolean closingFits = closing.length() <= maxChars - quotedLength;
            return excerpt("section", quoter.quote(rest) + (closingFits ? closing : ""), metadata);
        }

        int frame = quoter.length(new Range(rest.start(), rest.start()))
                + continuation(section, total).length()
                + Quoter.MAX_CLOSING_CHARS;
        // A small reply has no label, and only the shortest sign that it was cut.
        boolean framed = frame <= maxChars / 2;
        boolean marked = cutMark(total).length() <= maxChars / 2;
        Range shown = view.limitAtBoundary(
                rest, maxChars - (framed ? frame : marked ? cutMark(total).length() : 0));
        if (shown.equals(rest)) {
            return excerpt("section", view.read(rest), metadata);
        }
        return excerpt(
                "section",
                framed
                        ? quoter.quote(shown) + continuation(section, shown.end())
                        : view.read(shown) + (marked ? cutMark(shown.end()) : ""),
                metadata.with(Metadata.TRUNCATED, "true")
                        .with(Metadata.NEXT_START_CHAR, Integer.toString(shown.end())));
    }

    private String closing(Range section, List<Range> sameName) {
        boolean last = section.end() >= view.layout().end();
        List<String> others = sameName.stream()
                .filter(other -> !other.equals(section))
                .map(other -> "start_char=" + other.start())
                .toList();
        String elsewhere = " Other sections of this name are at "
                + String.join(", ", others.subList(0, Math.min(others.size(), MAX_OTHER_SECTIONS)))
                + (others.size() > MAX_OTHER_SECTIONS ? " and elsewhere." : ".");
        return PARAGRAPH + "[End of this section. The document has " + total + " characters"
                + (last ? " and ends here: pass" : ": pass start_char=" + section.end() + " to read on,")
                + " query to search it, or outline=true." + (others.isEmpty() ? "" : elsewhere) + "]";
    }

    private String continuation(Range section, int next) {
        String version = view.document().metadata().get(Metadata.VERSION);
        return PARAGRAPH + "[This section goes on to character " + section.end() + ". To continue, pass section="
                + FetchException.quote(selection.section()) + (version == null ? "" : ", version=" + version)
                + " and start_char=" + next + ", or add a query.]";
    }

    private static String cutMark(int next) {
        return "\n[More at start_char=" + next + "]";
    }

    private Document unknownSection(String name) {
        String finding = "[There is no section " + FetchException.quote(name) + ". ";
        int pages = view.pages().size();
        List<Heading> nearest = new SectionFinder(view).nearest(name, NEAREST_HEADINGS);
        if (pages > 0 && name.contains("page")) {
            return noMatch(finding + "The last is " + view.pages().lastEntry().getValue() + ".", view.whole());
        }
        return nearest.isEmpty()
                ? noMatch(finding + "Try it as query.", view.whole())
                : bounded(
                        "no_match",
                        finding + "These headings are nearest. Pass one as section, or use query or outline=true.]"
                                + PARAGRAPH + Outline.list(nearest));
    }

    private Document passages(Search search, Range scope) {
        int maxChars = maxChars(TextSelection.DEFAULT_EXCERPT_CHARS);
        String opening = "[Excerpt: the best matches in " + total + " characters." + search.remark()
                + " To read on from one, pass its start_char without query.]" + PARAGRAPH;
        String shown = opening.length() <= maxChars / 3 ? opening : "[Excerpt]\n";
        return search.passages(maxChars - PlainText.length(shown))
                .map(passages -> bounded("passages", shown + passages))
                .orElseGet(() -> noMatch(
                        "[Nothing in this " + (selection.section().isEmpty() ? "document" : "section") + " matches "
                                + FetchException.quote(selection.query())
                                + ". Try other words, in its language and without quotes.",
                        scope));
    }

    private Document noMatch(String finding, Range scope) {
        String opening = finding + " Its outline follows.]" + PARAGRAPH;
        int room = Math.min(maxChars(SHORT_OUTLINE_CHARS), SHORT_OUTLINE_CHARS) - PlainText.length(opening);
        return bounded("no_match", opening + new Outline(view, scope).brief(room));
    }

    private Document outline(Range scope) {
        String opening = "[Outline of a document of " + total
                + " characters. To read a part, pass its heading as section, or its start_char.]" + PARAGRAPH;
        int room = maxChars(TextSelection.DEFAULT_EXCERPT_CHARS) - opening.length();
        return bounded("outline", opening + new Outline(view, scope).full(room));
    }

    private int maxChars(int byDefault) {
        return selection.window().maxChars() == 0
                ? byDefault
                : selection.window().maxChars();
    }

    /** An excerpt that is cut off if {@code max_chars} is too small for even its shortest form. */
    private Document bounded(String type, String text) {
        return excerpt(
                type,
                PlainText.shorten(text.stripTrailing(), maxChars(TextSelection.DEFAULT_EXCERPT_CHARS)),
                view.document().metadata());
    }

    private Document excerpt(String type, String text, Metadata metadata) {
        return new Document(
                Text.of(text),
                metadata.with(Metadata.CONTENT_TYPE, Format.MARKDOWN.toString())
                        .with(Metadata.EXCERPT, type)
                        .with(Metadata.TOTAL_CHARS, Integer.toString(total)),
                view.document().hints());
    }
}
