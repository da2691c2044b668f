package io.fetchcache.convert.html.content;

/** A run of text that a browser shows with no break (a paragraph, a heading, a menu item, a row), and its counts. */
final class TextBlock {
    static final int OPENING_LETTERS = 24;

    /** An ideograph or a syllable says about as much as three letters. */
    private static final int IDEOGRAPH_SIZE = 3;

    private static final char FIRST_IDEOGRAPH = 0x2E80;
    private static final int MIN_PROSE_SIZE = 60;
    private static final int MAX_SIZE_FOR_HINTS = 300;
    private static final int MAX_PRICE_SIZE = 40;
    private static final int MAX_LABEL_SIZE = 50;
    /** An ellipsis this near the end of a text says that it was cut short. */
    private static final int ELLIPSIS_REACH = 12;

    /** The innermost subtree that holds all of the text. */
    Subtree subtree;
    /** The range of {@link BlockTree#leaves} that makes up this block. */
    final int firstLeaf;

    int endLeaf;
    /** The range of {@link BlockTree#words} that is in this block. */
    final int firstWord;

    int endWord;

    /** The amount of text, in letters and digits. */
    int size;

    int linkSize;
    int samePageLinkSize;
    int emphasisSize;
    int codeSize;
    int digits;
    int capitals;
    int commas;
    int stops;
    int currencySigns;
    /** Bars, arrows, bullets and the copyright sign, which prose seldom has. */
    int separators;
    /** Signs that code has and prose seldom does, for signatures that are not marked up as code. */
    int codeSigns;
    /** How many text nodes the text is made of. */
    int pieces;

    /** The amount of text before the first link, as in "See also: ". */
    int leadInSize;

    boolean startsWithLink;
    boolean endsWithLink;
    boolean cutShort;
    char lastCharacter;
    /** The bits of the {@link TextHint}s in the text. */
    long textHints;
    /** The bits of the {@link MarkupHint}s of inline elements that hold a part of the text. */
    long inlineHints;
    /** Hashes of all the letters and of the first few. */
    long hash;

    long openingHash;

    TextBlock(Subtree subtree, int firstLeaf, int firstWord) {
        this.subtree = subtree;
        this.firstLeaf = firstLeaf;
        this.firstWord = firstWord;
    }

    /** Counts one more piece of the block's text, which lies directly in the holder, and adds its words to the list. */
    void add(String text, Subtree holder, WordList words) {
        int before = size;
        count(text, words);
        endWord = words.size();
        int added = size - before;
        boolean linked = holder.link != Subtree.Link.NONE;
        linkSize += linked ? added : 0;
        leadInSize += linkSize == 0 ? added : 0;
        samePageLinkSize += holder.link == Subtree.Link.SAME_PAGE ? added : 0;
        emphasisSize += holder.emphasised ? added : 0;
        codeSize += holder.monospaced ? added : 0;
        inlineHints |= holder.type == ElementType.INLINE ? holder.hints : 0;
        if (added > 0) {
            startsWithLink |= before == 0 && linked;
            endsWithLink = linked;
            pieces++;
        }
        int tail = text.length() - ELLIPSIS_REACH;
        cutShort |= !holder.monospaced && (text.indexOf('…', tail) >= 0 || text.indexOf("...", tail) >= 0);
        textHints |= size <= MAX_SIZE_FOR_HINTS && !holder.monospaced ? TextHint.LEXICON.find(text) : 0;
    }

    private void count(String text, WordList words) {
        int wordHash = 0;
        int wordStart = size;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isLetter(c)) {
                hash = extend(hash, c);
                openingHash = size < OPENING_LETTERS ? hash : openingHash;
                wordHash = size - wordStart < WordList.STEM_SIZE ? wordHash * 31 + (c | ' ') : wordHash;
                size += c < FIRST_IDEOGRAPH ? 1 : IDEOGRAPH_SIZE;
                digits += c <= '9' ? 1 : 0;
                capitals += c >= 'A' && c <= 'Z' ? 1 : 0;
                lastCharacter = c;
            } else {
                words.addIfLong(wordHash, size - wordStart);
                wordHash = 0;
                wordStart = size;
                if (c > ' ' && c != '\u00a0') {
                    countSign(c);
                    lastCharacter = c;
                }
            }
        }
        words.addIfLong(wordHash, size - wordStart);
    }

    private void countSign(char c) {
        switch (c) {
            case ',', '，', '、', '،' -> commas++;
            case '|', '·', '•', '›', '‹', '→', '←', '©', '@' -> separators++;
            case '_', '=', '{', '<' -> codeSigns++;
            case ':' -> codeSigns += lastCharacter == ':' ? 1 : 0;
            case ')' -> codeSigns += lastCharacter == '(' ? 1 : 0;
            default -> {
                stops += isStop(c) ? 1 : 0;
                currencySigns += Character.getType(c) == Character.CURRENCY_SYMBOL ? 1 : 0;
            }
        }
    }

    static boolean isLetter(char c) {
        if (c < 0x80) {
            return (char) ((c | ' ') - 'a') < 26 || (char) (c - '0') < 10;
        }
        return Character.isLetterOrDigit(c) || Character.isAlphabetic(c);
    }

    static long extend(long hash, char letter) {
        return hash * 131 + (letter | ' ');
    }

    static boolean isStop(char c) {
        return c == '.' || c == '!' || c == '?' || c == '。' || c == '！' || c == '？' || c == '।' || c == '؟';
    }

    /** Whether the text is only spaces, counting those that {@link String#isBlank} does not know. */
    static boolean isInvisible(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > ' ' && !Character.isSpaceChar(c) && Character.getType(c) != Character.FORMAT) {
                return false;
            }
        }
        return true;
    }

    /** The size of the text outside links, if there is enough of it for a sentence. */
    int proseSize() {
        int unlinked = size - linkSize;
        return unlinked >= MIN_PROSE_SIZE ? unlinked : 0;
    }

    /** Whether this is a linked headline or an excerpt, which stand for another page. */
    boolean isTeaser() {
        return cutShort || (isHeading() && 2 * (linkSize - samePageLinkSize) > size);
    }

    /** Whether this is a short line that introduces what follows: a heading, bold text or text that ends in a colon. */
    boolean isLabel() {
        return size < MAX_LABEL_SIZE && size > 0 && (isHeading() || emphasisSize == size || lastCharacter == ':');
    }

    boolean isPrice() {
        return currencySigns > 0 && digits > 0 && size < MAX_PRICE_SIZE && codeSize == 0;
    }

    /** Whether nothing marks this as less likely to be content than the given subtree is. */
    boolean isUnmarkedIn(Subtree around) {
        return (subtree.clutterHints() & ~around.clutterHints()) == 0
                && (subtree.hiddenRoot == null || subtree.hiddenRoot == around.hiddenRoot)
                && type() != ElementType.CONTROL;
    }

    ElementType type() {
        return subtree.line.type;
    }

    boolean isHeading() {
        return type() == ElementType.HEADING;
    }

    /** 1 to 6, or 0 when this is no heading. */
    int headingLevel() {
        return isHeading() ? subtree.line.element.normalName().charAt(1) - '0' : 0;
    }
}
