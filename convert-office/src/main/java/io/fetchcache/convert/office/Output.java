package io.fetchcache.convert.office;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.util.List;
import java.util.function.Consumer;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.TagSet;

/** The HTML tree that a reader builds, charged to the budget as it grows. The HTML writer turns it into Markdown. */
final class Output {
    private static final int BYTES_PER_ELEMENT = 160;
    /** Text is held in the tree, and several times on its way to Markdown. */
    private static final int BYTES_PER_CHAR = 4;

    private final ConversionBudget budget;
    private final boolean keepsHidden;
    private final TagSet tagSet = TagSet.Html();
    private final Element root = new Element("div");
    private final Element notes = new Element("div");
    private int noteCount;
    private boolean skippedHidden;

    Output(ConversionBudget budget, boolean keepsHidden) {
        this.budget = budget;
        this.keepsHidden = keepsHidden;
    }

    ConversionBudget budget() {
        return budget;
    }

    Element root() {
        return root;
    }

    /** An element that is not in the tree yet. */
    Element create(String tag) {
        budget.allocate(BYTES_PER_ELEMENT, "paragraphs and cells");
        return new Element(tagSet.valueOf(tag, Parser.NamespaceHtml), null);
    }

    Element add(Element parent, String tag) {
        Element child = create(tag);
        parent.appendChild(child);
        return child;
    }

    /** Adds an element that holds {@code text}. */
    Element add(Element parent, String tag, String text) {
        Element child = add(parent, tag);
        text(child, text);
        return child;
    }

    void text(Element parent, String text) {
        budget.allocate(BYTES_PER_ELEMENT / 2 + (long) BYTES_PER_CHAR * text.length(), "text");
        parent.appendText(text);
    }

    Element heading(Element parent, int level) {
        return add(parent, "h" + Math.max(1, Math.min(6, level)));
    }

    /** Starts a slide's section, which {@code page=N} names as it does a PDF's page. */
    Element slideHeading(int number, String title) {
        return add(root, "h2", "Slide " + number + (title.isBlank() ? "" : ": " + title))
                .id("page=" + number);
    }

    /** Where the text of a link goes. Without an address that is {@code parent} itself. */
    Element link(Element parent, String address) {
        budget.allocate((long) BYTES_PER_CHAR * address.length(), "links");
        return address.isEmpty() ? parent : add(parent, "a").attr("href", address);
    }

    /** Where text goes that is to be inside all of {@code tags}. */
    Element styled(Element parent, List<String> tags) {
        Element innermost = parent;
        for (String tag : tags) {
            // Editors cut a phrase into many runs, and joining them keeps the marks from repeating.
            innermost = innermost.lastChild() instanceof Element last && last.nameIs(tag) ? last : add(innermost, tag);
        }
        return innermost;
    }

    Element cell(Element row, String tag, int width, int height) {
        return spanning(add(row, tag), width, height);
    }

    static Element spanning(Element cell, int width, int height) {
        if (width > 1) {
            cell.attr("colspan", Integer.toString(width));
        }
        return height > 1 ? cell.attr("rowspan", Integer.toString(height)) : cell;
    }

    /** Where a line of code goes. Lines that follow each other share one block. */
    Element codeLine(Element parent) {
        Element block = styled(parent, List.of("pre"));
        if (block.childNodeSize() > 0) {
            text(block, "\n");
        }
        return block;
    }

    void formula(Element parent, String tex) {
        add(parent, "script").attr("type", "math/tex").appendChild(new DataNode(tex));
    }

    void chartCaption(Element parent, String title) {
        add(parent, "p", "Chart: " + title);
    }

    /** Adds what {@code writer} writes under a heading of its own, unless it writes nothing. */
    void speakerNotes(Consumer<Element> writer) {
        Element content = create("div");
        writer.accept(content);
        if (content.hasText()) {
            add(root, "h3", "Speaker notes");
            root.appendChild(content);
        }
    }

    void anchor(Element parent, String name) {
        add(parent, "span").id(name);
    }

    /** A picture has no address outside its file, so only its description is kept. */
    void image(Element parent, String description) {
        if (!description.isBlank()) {
            text(parent, imageText(description));
        }
    }

    static String imageText(String description) {
        return description.isBlank() ? "" : " (Image: " + description.strip() + ") ";
    }

    /** Puts a note's number at {@code place}, and returns the element at the document's end that takes its text. */
    Element note(Element place, String label) {
        if (noteCount++ == 0) {
            add(notes, "h2", "Notes");
            add(notes, "ol");
        }
        text(place, "[" + noteCount + "]");
        Element item = add(notes.child(1), "li");
        if (!label.isEmpty()) {
            add(item, "p", label);
        }
        return item;
    }

    Element comment(Element place, String author) {
        return note(place, author.isBlank() ? "Comment:" : "Comment by " + author + ":");
    }

    /** Whether to leave out a part that its file may hide. If so, the document's notice will say it. */
    boolean skips(boolean hidden) {
        skippedHidden |= hidden && !keepsHidden;
        return hidden && !keepsHidden;
    }

    Conversion toMarkdown() {
        root.appendChild(notes);
        Conversion conversion = MarkdownWriter.convert(root, "", budget);
        return skippedHidden
                ? conversion.withNotice(
                        "Hidden sheets, rows, columns or slides are left out. Use raw=true to read them.")
                : conversion;
    }
}
