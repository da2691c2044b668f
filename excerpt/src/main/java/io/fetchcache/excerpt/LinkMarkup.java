package io.fetchcache.excerpt;

import io.fetchcache.domain.Text;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a document's links and images have their brackets and addresses: all of {@code [text](address)} but the text.
 * Its methods read and measure the document as if those were not there, while offsets stay those of the stored text.
 */
final class LinkMarkup {
    /** Leaves everything in. */
    static final LinkMarkup NONE = new LinkMarkup(new BitSet());

    private static final Pattern LINK_DEFINITION = Pattern.compile(" {0,3}\\[[^\\]\\n^]++]: ++<?https?://[^\\n]*+\\n?");

    private final int[] starts;
    private final int[] ends;
    /** For each stretch of markup, how many characters of markup precede it. */
    private final int[] hiddenBefore;

    private LinkMarkup(BitSet markup) {
        IntList from = new IntList();
        for (int at = markup.nextSetBit(0); at >= 0; at = markup.nextSetBit(markup.nextClearBit(at))) {
            from.add(at);
        }
        starts = from.toArray();
        ends = Arrays.stream(starts).map(markup::nextClearBit).toArray();
        hiddenBefore = new int[starts.length];
        for (int i = 1; i < starts.length; i++) {
            hiddenBefore[i] = hiddenBefore[i - 1] + ends[i - 1] - starts[i - 1];
        }
    }

    static LinkMarkup find(String text, List<Block> blocks) {
        BitSet markup = new BitSet();
        Matcher definition = LINK_DEFINITION.matcher(text);
        for (Block block : blocks) {
            if (block.type() != Block.Type.CODE) {
                int at = block.start();
                while (at < block.end()
                        && text.charAt(at) == '['
                        && definition.region(at, block.end()).lookingAt()) {
                    markup.set(at, definition.end());
                    at = definition.end();
                }
                markLinks(text, at, block.end(), markup);
            }
        }
        return new LinkMarkup(markup);
    }

    private static void markLinks(String text, int from, int to, BitSet markup) {
        IntList openBrackets = new IntList();
        int openTicks = 0;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            if (c == '`') {
                int first = at;
                while (at + 1 < to && text.charAt(at + 1) == '`') {
                    at++;
                }
                int ticks = at + 1 - first;
                openTicks = openTicks == 0 ? ticks : openTicks == ticks ? 0 : openTicks;
            } else if (openTicks > 0) {
                // A backtick that is never closed must not hide the links of later lines.
                openTicks = c == '\n' ? 0 : openTicks;
            } else if (c == '\\') {
                at++;
            } else if (c == '[') {
                openBrackets.add(at);
            } else if (c == ']' && openBrackets.size() > 0) {
                int open = openBrackets.removeLast();
                int end = endOfAddress(text, at + 1, to);
                if (end > 0) {
                    markup.set(open > from && text.charAt(open - 1) == '!' ? open - 1 : open, open + 1);
                    markup.set(at, end);
                    at = end - 1;
                }
            }
        }
    }

    /** Where the {@code (address "title")} at {@code from} ends, or 0 if it is something else, like {@code f[0](x)}. */
    private static int endOfAddress(String text, int from, int to) {
        if (from == to || text.charAt(from) != '(') {
            return 0;
        }
        int depth = 0;
        boolean likeAddress = false;
        boolean spacesAllowed = text.startsWith("(<", from);
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            spacesAllowed |= c == ' ' && text.startsWith("\"", at + 1);
            likeAddress |= c == '/' || c == '#' || c == '.' || c == ':';
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (depth == 0) {
                return likeAddress ? at + 1 : 0;
            } else if (c == '\n' || (c == ' ' && !spacesAllowed) || text.startsWith("](", at)) {
                return 0;
            } else if (c == '\\') {
                at++;
            }
        }
        return 0;
    }

    /** The text of {@code range} without the markup. */
    String read(Text text, Range range) {
        String all = text.slice(range.start(), range.end()).toString();
        if (length(range) == range.length()) {
            return all;
        }
        StringBuilder shown = new StringBuilder();
        int offset = range.start();
        int index = 0;
        for (int i = Math.max(0, IntList.floor(starts, offset)); i < starts.length && starts[i] < range.end(); i++) {
            int from = Math.max(offset, starts[i]);
            int to = Math.max(from, Math.min(ends[i], range.end()));
            int markupIndex = all.offsetByCodePoints(index, from - offset);
            shown.append(all, index, markupIndex);
            index = all.offsetByCodePoints(markupIndex, to - from);
            offset = to;
        }
        return shown.append(all, index, all.length()).toString();
    }

    /** The length of what {@link #read} returns. */
    int length(Range range) {
        return shownBefore(range.end()) - shownBefore(range.start());
    }

    /** The longest beginning of {@code range} that has at most {@code maxChars} besides its markup. */
    Range limit(Range range, int maxChars) {
        long allowed = (long) shownBefore(range.start()) + maxChars;
        int low = range.start();
        int high = range.end();
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (shownBefore(middle) <= allowed) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return new Range(range.start(), low);
    }

    /** Whether a cut at {@code offset} would split an address. */
    boolean isInLink(int offset) {
        int i = IntList.floor(starts, offset - 1);
        return i >= 0 && offset <= ends[i];
    }

    /** Overwrites the markup in a copy of the text with spaces. */
    void blankOut(char[] text) {
        for (int i = 0; i < starts.length; i++) {
            Arrays.fill(text, starts[i], ends[i], ' ');
        }
    }

    long footprint() {
        return 3L * Integer.BYTES * starts.length;
    }

    private int shownBefore(int offset) {
        int i = IntList.floor(starts, offset);
        return i < 0 ? offset : offset - hiddenBefore[i] - (Math.min(offset, ends[i]) - starts[i]);
    }
}
