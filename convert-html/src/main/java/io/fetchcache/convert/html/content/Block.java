package io.fetchcache.convert.html.content;

/** A run of text that a browser shows with no break: a paragraph, a heading, a menu item, a row. */
final class Block {
    /** An ideograph or a syllable says about as much as three letters. */
    private static final int IDEOGRAPH_SIZE = 3;

    private static final char FIRST_IDEOGRAPH = 0x2E80;
    private static final int PROSE_SIZE = 60;
    private static final int CUED_SIZE = 300;
    static final int OPENING_LETTERS = 24;

    /** The innermost box that holds all of the text. */
    Box box;
    /** The range of the outline's leaves that make up this block. */
    final int firstLeaf;

    int endLeaf;

    /** The amount of text, in letters and digits. */
    int size;

    int linkSize;
    int emphasisSize;
    int digits;
    int capitals;
    int commas;
    int stops;
    int currencySigns;
    int pieces;
    boolean startsWithLink;
    boolean endsWithLink;
    boolean cutShort;
    char lastCharacter;
    long cues;
    /** Hashes of all the letters and of the first few. */
    long hash;

    long openingHash;

    Block(Box box, int firstLeaf) {
        this.box = box;
        this.firstLeaf = firstLeaf;
    }

    /** Measures one more piece of the block's text, which lies directly in the given box. */
    void add(String text, Box holder) {
        int before = size;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > ' ' && c != '\u00a0') {
                count(c);
                lastCharacter = c;
            }
        }
        int added = size - before;
        linkSize += holder.linked ? added : 0;
        emphasisSize += holder.emphasised ? added : 0;
        if (added > 0) {
            startsWithLink |= before == 0 && holder.linked;
            endsWithLink = holder.linked;
            pieces++;
        }
        cutShort |= text.indexOf('…', text.length() - 12) >= 0 || text.indexOf("...", text.length() - 12) >= 0;
        cues |= size <= CUED_SIZE ? Cue.LEXICON.find(text) : 0;
    }

    private void count(char c) {
        if (isLetter(c)) {
            hash = extend(hash, c);
            openingHash = size < OPENING_LETTERS ? hash : openingHash;
            size += c < FIRST_IDEOGRAPH ? 1 : IDEOGRAPH_SIZE;
            digits += c <= '9' ? 1 : 0;
            capitals += c >= 'A' && c <= 'Z' ? 1 : 0;
        } else if (isStop(c)) {
            stops++;
        } else if (c == ',' || c == '，' || c == '、' || c == '،') {
            commas++;
        } else if (Character.getType(c) == Character.CURRENCY_SYMBOL) {
            currencySigns++;
        }
    }

    static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || Character.isLetterOrDigit(c) || (c > 0x7f && Character.isAlphabetic(c));
    }

    static long extend(long hash, char letter) {
        return hash * 131 + (letter | ' ');
    }

    static boolean isStop(char c) {
        return c == '.' || c == '!' || c == '?' || c == '。' || c == '！' || c == '？' || c == '।' || c == '؟';
    }

    /** The size of the text outside links, if there is enough of it for a sentence. */
    int proseSize() {
        int unlinked = size - linkSize;
        return unlinked >= PROSE_SIZE ? unlinked : 0;
    }

    /** A linked headline or an excerpt, which stand for another page. */
    boolean isTeaser() {
        return cutShort || (kind() == Kind.HEADING && 2 * linkSize > size);
    }

    /** Whether the text is only spaces, of the kinds that {@link String#isBlank} does not know as well. */
    static boolean isInvisible(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > ' ' && !Character.isSpaceChar(c) && Character.getType(c) != Character.FORMAT) {
                return false;
            }
        }
        return true;
    }

    /** Whether nothing marks this as less likely to be content than the given box is. */
    boolean isOrdinaryIn(Box around) {
        return (box.doubts() & ~around.doubts()) == 0
                && (box.veil == null || box.veil == around.veil)
                && kind() != Kind.CONTROL;
    }

    Kind kind() {
        return box.line.kind;
    }

    /** 1 to 6, or 0 when this is no heading. */
    int headingLevel() {
        return kind() == Kind.HEADING ? box.line.element.normalName().charAt(1) - '0' : 0;
    }
}
