package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;

/** Turns wrapped lines into spans: text, code, raised and lowered characters, and links. */
final class Spans {
    private final List<Span> spans = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private Span.Kind kind = Span.Kind.TEXT;
    private String link = "";

    private Spans() {}

    static List<Span> of(List<Line> lines) {
        Spans spans = new Spans();
        // Text that is all in a typewriter's font is not code in a sentence.
        boolean marksCode = lines.stream().anyMatch(line -> line.share(Word::isMonospaced) < 1);
        String separator = "";
        for (Line line : lines) {
            if (RightToLeft.isIn(line.text())) {
                spans.add(separator, RightToLeft.asRead(line.text()), Span.Kind.TEXT, "");
            } else {
                spans.addWords(separator, line, marksCode);
            }
            separator = "\n";
        }
        spans.flush();
        return spans.spans;
    }

    private void addWords(String lineSeparator, Line line, boolean marksCode) {
        Word before = null;
        for (Word word : line.words) {
            boolean attached =
                    before != null && (word.attached() || Math.abs(word.left() - before.right()) < 0.08f * word.size());
            add(
                    before == null ? lineSeparator : attached ? "" : " ",
                    word.text(),
                    kind(word, line, marksCode),
                    word.link());
            before = word;
        }
    }

    private static Span.Kind kind(Word word, Line line, boolean marksCode) {
        float rise = (line.baseline() - word.baseline()) / line.size();
        if (word.size() < 0.9f * line.size() && !Text.isBullet(word.text()) && (rise > 0.15f || rise < -0.08f)) {
            return rise > 0 ? Span.Kind.SUPERSCRIPT : Span.Kind.SUBSCRIPT;
        }
        return marksCode && word.isMonospaced() && word.link().isEmpty() ? Span.Kind.CODE : Span.Kind.TEXT;
    }

    /** A separator between two spans is plain text, so that it is neither underlined nor raised. */
    private void add(String separator, String word, Span.Kind wordKind, String wordLink) {
        if (wordKind == kind && wordLink.equals(link)) {
            text.append(separator);
        } else {
            if (!separator.isEmpty()) {
                start(Span.Kind.TEXT, wordLink.equals(link) ? link : "");
                text.append(separator);
            }
            start(wordKind, wordLink);
        }
        text.append(word);
    }

    private void start(Span.Kind nextKind, String nextLink) {
        if (nextKind != kind || !nextLink.equals(link)) {
            flush();
            kind = nextKind;
            link = nextLink;
        }
    }

    private void flush() {
        if (text.length() > 0) {
            spans.add(new Span(kind, Text.collapseLeaders(text.toString()), link));
            text.setLength(0);
        }
    }
}
