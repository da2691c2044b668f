package io.fetchcache.engine.threads.internal.render;

import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.Document;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.engine.threads.internal.tree.Selection.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Writes a thread or a listing as Markdown, with comments as a nested list.
 *
 * <p>Other people's text never starts a line: it follows our label, or each of its lines is in an indented quote. So
 * it cannot pass for a comment's header, a heading or a notice, a code fence left open ends with its comment, and no
 * character of it needs escaping.
 */
public final class Markdown {
    /** Deeper replies state their level instead, or a long chain would grow with the square of its length. */
    private static final int MAX_INDENT = 12;

    private static final String SPACES = "  ".repeat(MAX_INDENT + 1);

    private static final Pattern BACKTICKS = Pattern.compile("`{3,}");

    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> anchors = new LinkedHashMap<>();
    private final List<String> nextAnchors = new ArrayList<>();

    /** Starts a document with a one-line title. */
    public Markdown(String title) {
        out.append("# ").append(title).append("\n\n");
    }

    /** Unix seconds as UTC, to the minute. */
    public static String time(long seconds) {
        String time = Json.isoTime(seconds);
        return time.substring(0, time.lastIndexOf(':')).replace('T', ' ') + " UTC";
    }

    /** A number with its noun, such as "1 point" or "2 points". */
    public static String counted(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Adds a list item of our own {@code label} and someone's {@code text}, unless the text is empty. */
    public Markdown fact(String label, String text) {
        if (!text.isBlank()) {
            placeAnchors();
            out.append("- ").append(label);
            body(text, 0);
        }
        return this;
    }

    /** Adds one post of a listing. Every argument is one line, and {@code link} may be empty. */
    public Markdown listed(int rank, String title, String link, String byline, String threadUrl) {
        out.append(rank).append(". [");
        title.chars().forEach(c -> out.append("[]\\".indexOf(c) < 0 ? "" : "\\").append((char) c));
        out.append("](").append(threadUrl).append("): ").append(byline);
        out.append(link.isEmpty() ? "" : ", links to " + link).append('\n');
        return this;
    }

    /** Adds a line of our own as a paragraph. */
    public Markdown paragraph(String line) {
        boolean afterBlankLine = out.charAt(out.length() - 2) == '\n';
        out.append(afterBlankLine ? "" : "\n");
        placeAnchors();
        out.append(line).append("\n\n");
        return this;
    }

    /** Adds a heading. {@code text} is one line. */
    public Markdown heading(int level, String text) {
        return paragraph("#".repeat(level) + " " + text);
    }

    /** Adds someone's text as it is, in a fence that nothing in it can close. */
    public Markdown code(String language, String text, String... anchorsOfFirstLine) {
        int longestRun = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(2);
        String fence = "`".repeat(longestRun + 1);
        paragraph(fence + language).out.setLength(out.length() - 1);
        nextAnchors.addAll(List.of(anchorsOfFirstLine));
        placeAnchors();
        out.append(text).append(text.endsWith("\n") ? "" : "\n").append(fence).append("\n\n");
        return this;
    }

    /** Names the place of whatever is added next. A name keeps the first place that it is given. */
    public Markdown anchor(String name) {
        nextAnchors.add(name);
        return this;
    }

    /**
     * What the comment section says of its thread.
     *
     * @param postId the id that top-level comments answer
     * @param poster the post's author, whose comments are marked
     * @param order how the comments are ordered, as the end of a sentence
     * @param branchUrl the address of a comment, less its id; empty if a comment cannot be fetched alone
     * @param unreadAdvice a sentence on how to get the comments that were not read
     */
    public record Context(String postId, String poster, String order, String branchUrl, String unreadAdvice) {}

    /** Adds the comments, after saying what is left out and how to get it. */
    public Markdown comments(String heading, Selection selection, Context context) {
        heading(2, heading).summary(selection, context);
        selection.rows().forEach(row -> comment(row, context));
        return this;
    }

    /** Adds a paragraph that says how many comments are shown, what is left out and how to get it. */
    public Markdown summary(Selection selection, Context context) {
        return paragraph(summaryOf(selection, context));
    }

    /** Adds one comment as a list item. */
    public void comment(Row row, Context context) {
        Comment comment = row.comment();
        nextAnchors.addAll(comment.anchors());
        placeAnchors();
        int indent = 2 * Math.min(row.depth(), MAX_INDENT);
        out.append(SPACES, 0, indent).append("- ").append(comment.author());
        comment.score().ifPresent(score -> out.append(" (").append(score).append(')'));
        out.append(marks(row, context));
        body(comment.shownBody(), indent);
    }

    private static String summaryOf(Selection selection, Context context) {
        StringJoiner summary = new StringJoiner(" ");
        summary.add(
                selection.rows().isEmpty()
                        ? "None shown."
                        : selection.rows().size() + " shown, " + context.order() + ".");
        if (selection.cut() > 0) {
            summary.add(selection.cut() + " more left out by " + String.join(" and ", selection.capsReached())
                    + ": raise that to get them.");
        }
        if (!selection.gaps().isEmpty()) {
            summary.add(
                    selection.unread() == 0
                            ? "Some replies not read."
                            : "About " + selection.unread() + " more not read.");
            summary.add(context.unreadAdvice());
        }
        if (!context.branchUrl().isEmpty() && selection.rows().stream().anyMatch(Markdown::hidesReplies)) {
            summary.add("For the replies marked [+N under ID], fetch " + context.branchUrl() + "ID");
        }
        return selection.isEmpty() ? "No comments." : summary.toString();
    }

    private static boolean hidesReplies(Row row) {
        return row.hiddenReplies() > 0 || row.continues();
    }

    private static String marks(Row row, Context context) {
        Comment comment = row.comment();
        StringJoiner marks = new StringJoiner(", ", " [", "]").setEmptyValue("");
        if (comment.author().equals(context.poster()) && !comment.author().equals(Comment.DELETED)) {
            marks.add("OP");
        }
        comment.labels().forEach(marks::add);
        if (row.depth() >= MAX_INDENT) {
            marks.add("level " + (row.depth() + 1));
        }
        if (row.depth() == 0 && !comment.parentId().equals(context.postId())) {
            marks.add("reply to " + comment.parentId());
        }
        if (hidesReplies(row)) {
            marks.add("+" + (row.hiddenReplies() > 0 ? row.hiddenReplies() : "more") + " under " + comment.id());
        }
        return marks.toString();
    }

    private void body(String written, int indent) {
        String text = Lines.clean(written);
        if (text.indexOf('\n') < 0 && !text.startsWith(" ") && !text.startsWith("\t")) {
            out.append(": ").append(text).append('\n');
            return;
        }
        out.append(":\n");
        text.lines()
                .forEach(line -> out.append(SPACES, 0, indent + 2)
                        .append(line.isEmpty() ? ">" : "> ")
                        .append(line)
                        .append('\n'));
    }

    private void placeAnchors() {
        nextAnchors.forEach(name -> anchors.putIfAbsent(name, out.length()));
        nextAnchors.clear();
    }

    /** The text with its anchors. */
    public Document toDocument() {
        String text = toString();
        return Document.markdown(text).withAnchors(Anchors.ofCharIndexes(text, anchors));
    }

    @Override
    public String toString() {
        return out.toString().stripTrailing();
    }
}
