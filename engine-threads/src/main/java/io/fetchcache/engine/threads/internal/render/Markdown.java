package io.fetchcache.engine.threads.internal.render;

import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.engine.threads.internal.tree.Selection.Row;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.StringJoiner;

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

    private final StringBuilder out = new StringBuilder();

    /** Starts a document with a one-line title. */
    public Markdown(String title) {
        out.append("# ").append(title).append("\n\n");
    }

    /** Unix seconds as UTC, to the minute. */
    public static String time(long seconds) {
        String time = Instant.ofEpochSecond(Math.max(0, Math.min(seconds, Instant.MAX.getEpochSecond())))
                .truncatedTo(ChronoUnit.MINUTES)
                .toString();
        return time.replace('T', ' ').replace(":00Z", " UTC");
    }

    /** A number with its noun, such as "1 point" or "2 points". */
    public static String counted(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Adds a list item of our own {@code label} and someone's {@code text}, unless the text is empty. */
    public Markdown fact(String label, String text) {
        if (!text.isBlank()) {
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
        out.append(afterBlankLine ? "" : "\n").append(line).append("\n\n");
        return this;
    }

    /**
     * What the comment section says of its thread.
     *
     * @param postId the id that top-level comments answer
     * @param poster the post's author, whose comments are marked
     * @param order how the comments are ordered, as the end of a sentence
     * @param branchUrl the address of a comment, less its id
     * @param unreadAdvice a sentence on how to get the comments that were not read
     */
    public record Context(String postId, String poster, String order, String branchUrl, String unreadAdvice) {}

    /** Adds the comments, after saying what is left out and how to get it. */
    public Markdown comments(Selection selection, Context context) {
        paragraph("## Comments");
        paragraph(summary(selection, context));
        for (Row row : selection.rows()) {
            int indent = 2 * Math.min(row.depth(), MAX_INDENT);
            out.append(SPACES, 0, indent).append("- ").append(row.comment().author());
            row.comment()
                    .score()
                    .ifPresent(score -> out.append(" (").append(score).append(')'));
            out.append(marks(row, context));
            body(row.comment().shownBody(), indent);
        }
        return this;
    }

    private static String summary(Selection selection, Context context) {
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
        if (selection.rows().stream().anyMatch(Markdown::hidesReplies)) {
            summary.add("For the replies marked [+N under ID], fetch " + context.branchUrl() + "ID");
        }
        return selection.rows().isEmpty() && !selection.isTruncated() ? "No comments." : summary.toString();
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

    @Override
    public String toString() {
        return out.toString().stripTrailing();
    }
}
