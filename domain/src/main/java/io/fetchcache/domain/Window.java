package io.fetchcache.domain;

/**
 * A range of a document's text, in code points. It is cut after the dispatcher, so paging costs one fetch.
 *
 * @param start the offset of the first character
 * @param maxChars the most characters to return; zero means all the rest
 */
public record Window(int start, int maxChars) {
    /** The largest {@code max_chars} that a caller can ask for. */
    public static final int MAX_SIZE = 500_000;

    public static final Option<Integer> MAX_CHARS = Option.serving(
            "max_chars", OptionType.wholeNumber(0, MAX_SIZE), "The most characters to return, up to 500000.");
    public static final Option<Integer> START_CHAR = Option.serving(
            "start_char", OptionType.atLeast(0), "The offset to start from, to continue a text that was cut.");

    public static final Window WHOLE = new Window(0, 0);

    public Window {
        if (start < 0 || maxChars < 0) {
            throw new IllegalArgumentException("start and maxChars cannot be negative");
        }
    }

    /**
     * This window of {@code document}, sharing its bytes. Unless that is the whole text, the metadata says how long
     * the whole is and where the next window starts. Past the end, the text is empty.
     */
    public Document cut(Document document) {
        Text text = document.text();
        boolean truncated = maxChars > 0 && (long) start + maxChars < text.length();
        if (start == 0 && !truncated) {
            return document;
        }
        int end = truncated ? start + maxChars : text.length();
        Metadata metadata = document.metadata()
                .with(Metadata.TRUNCATED, Boolean.toString(truncated))
                .with(Metadata.TOTAL_CHARS, Integer.toString(text.length()));
        if (truncated) {
            metadata = metadata.with(Metadata.NEXT_START_CHAR, Integer.toString(end));
        }
        return new Document(text.slice(Math.min(start, end), end), metadata, document.hints());
    }
}
