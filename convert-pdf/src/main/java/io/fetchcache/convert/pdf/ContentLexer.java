package io.fetchcache.convert.pdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.ConversionBudget;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdfparser.PDFStreamParser;
import org.jspecify.annotations.Nullable;

/**
 * Splits a content stream into operators and their operands. PDFBox's own parser keeps any number of operands as
 * objects; this one keeps a bounded number, and makes no object for a number.
 */
final class ContentLexer {
    /** The longest real operand lists are the strings and spacings of one line of text. */
    private static final int MAX_OPERANDS = 100_000;

    private static final int MAX_NAME_LENGTH = 200;
    private static final int BYTES_CHECKED_AFTER_IMAGE = 10;

    private final byte[] bytes;
    private final ConversionBudget budget;
    private int at;
    private int count;
    private boolean arrayOpen;
    private final BitSet inArray = new BitSet();
    private float[] numbers = new float[16];
    /** For each operand a name as a String, a string as bytes, or null if it is a number. */
    private @Nullable Object[] objects = new Object[16];

    ContentLexer(byte[] bytes, ConversionBudget budget) {
        this.bytes = bytes;
        this.budget = budget;
    }

    /** The next operator, or null at the end. Brackets are skipped, so the items of an array are operands too. */
    @Nullable
    String next() {
        budget.checkpoint();
        count = 0;
        arrayOpen = false;
        while (at < bytes.length) {
            int c = bytes[at] & 0xFF;
            if (c <= ' ') {
                at++;
            } else if (isDigit(c) || c == '-' || c == '.' || c == '+') {
                push(readNumber(), null);
            } else if (!isDelimiter(c)) {
                String word = readWord(true);
                if (word.equals("ID")) {
                    skipImage();
                }
                if (!word.equals("true") && !word.equals("false") && !word.equals("null")) {
                    return word;
                }
            } else {
                at++;
                readDelimited(c);
            }
        }
        return null;
    }

    int count() {
        return count;
    }

    boolean isNumber(int index) {
        return index < count && objects[index] == null;
    }

    boolean isInArray(int index) {
        return index < count && inArray.get(index);
    }

    float number(int index) {
        return isNumber(index) ? numbers[index] : 0;
    }

    String name(int index) {
        return index < count && objects[index] instanceof String name ? name : "";
    }

    byte[] string(int index) {
        return index >= 0 && index < count && objects[index] instanceof byte[] string ? string : new byte[0];
    }

    Transform matrix() {
        return count < 6 ? Transform.IDENTITY : Transform.of(numbers);
    }

    private void readDelimited(int opener) {
        switch (opener) {
            case '/' -> push(0, readName());
            case '(' -> push(0, readLiteral());
            case '<' -> {
                if (peek() == '<') {
                    at++;
                } else {
                    push(0, readHex());
                }
            }
            case '[', ']' -> arrayOpen = opener == '[';
            case '%' -> {
                while (at < bytes.length && peek() != '\n' && peek() != '\r') {
                    at++;
                }
            }
            default -> {}
        }
    }

    private void push(float number, @Nullable Object object) {
        if (count == numbers.length) {
            budget.requireAtMost(count, MAX_OPERANDS, "operands for one operator");
            int capacity = Math.min(2 * count, MAX_OPERANDS + 1);
            numbers = Arrays.copyOf(numbers, capacity);
            objects = Arrays.copyOf(objects, capacity);
        }
        inArray.set(count, arrayOpen);
        numbers[count] = number;
        objects[count++] = object;
    }

    private float readNumber() {
        boolean negative = peek() == '-';
        double value = 0;
        double scale = 0;
        at += peek() == '+' ? 1 : 0;
        for (int c = peek(); isDigit(c) || c == '-' || (c == '.' && scale == 0); c = peek()) {
            if (c == '.') {
                scale = 1;
            } else if (c != '-') {
                value = value * 10 + (c - '0');
                scale *= 10;
            }
            at++;
        }
        float number = (float) (scale == 0 ? value : value / scale);
        return !Float.isFinite(number) ? 0 : negative ? -number : number;
    }

    /** Some writers leave no space between an operator and the next number. */
    private String readWord(boolean endsAtDigit) {
        int start = at;
        for (int c = peek(); c > ' ' && !isDelimiter(c) && !(endsAtDigit && isDigit(c)); c = peek()) {
            at++;
        }
        return new String(bytes, start, Math.min(at - start, MAX_NAME_LENGTH), UTF_8);
    }

    private String readName() {
        String name = readWord(false);
        if (name.indexOf('#') < 0) {
            return name;
        }
        try {
            return new PDFStreamParser(("/" + name).getBytes(UTF_8)).parseNextToken() instanceof COSName decoded
                    ? decoded.getName()
                    : name;
        } catch (IOException damaged) {
            return name;
        }
    }

    private byte[] readLiteral() {
        int end = at;
        for (int depth = 1; end < bytes.length; end++) {
            byte c = bytes[end];
            if (c == '\\') {
                end++;
            } else if (c == '(') {
                depth++;
            } else if (c == ')' && --depth == 0) {
                break;
            }
        }
        end = Math.min(end, bytes.length);
        byte[] string = new byte[checkedLength(end - at)];
        int length = 0;
        while (at < end) {
            int c = bytes[at++] & 0xFF;
            c = c == '\\' ? readEscape() : c;
            if (c >= 0) {
                string[length++] = (byte) c;
            }
        }
        at = end + 1;
        return length == string.length ? string : Arrays.copyOf(string, length);
    }

    /** The byte that an escape stands for, or -1 for an escaped line break. */
    private int readEscape() {
        int c = peek();
        at++;
        if (c >= '0' && c <= '7') {
            int octal = c - '0';
            for (int i = 0; i < 2 && peek() >= '0' && peek() <= '7'; i++) {
                octal = octal * 8 + bytes[at++] - '0';
            }
            return octal & 0xFF;
        }
        at += c == '\r' && peek() == '\n' ? 1 : 0;
        int named = "nrtbf".indexOf(c);
        return c == '\r' || c == '\n' ? -1 : named >= 0 ? "\n\r\t\b\f".charAt(named) : c;
    }

    private byte[] readHex() {
        int end = at;
        while (end < bytes.length && bytes[end] != '>') {
            end++;
        }
        byte[] string = new byte[checkedLength((end - at + 1) / 2)];
        int digits = 0;
        for (; at < end; at++) {
            int digit = Character.digit(bytes[at], 16);
            if (digit >= 0) {
                string[digits / 2] |= (byte) (digits % 2 == 0 ? digit << 4 : digit);
                digits++;
            }
        }
        at++;
        return (digits + 1) / 2 == string.length ? string : Arrays.copyOf(string, (digits + 1) / 2);
    }

    private int checkedLength(int length) {
        budget.requireAtMost(length, 1 << 20, "bytes in one string");
        return length;
    }

    /** An inline image has no stated length. It ends at an "EI" that is followed by text, not by more of its data. */
    private void skipImage() {
        for (at++; at + 1 < bytes.length; at++) {
            if (bytes[at] == 'E' && bytes[at + 1] == 'I' && isSpaceThenText(at + 2)) {
                return;
            }
        }
    }

    private boolean isSpaceThenText(int start) {
        for (int i = start; i < Math.min(bytes.length, start + BYTES_CHECKED_AFTER_IMAGE); i++) {
            if (!Character.isWhitespace(bytes[i]) && (i == start || bytes[i] < ' ')) {
                return false;
            }
        }
        return true;
    }

    private int peek() {
        return at < bytes.length ? bytes[at] & 0xFF : -1;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isDelimiter(int c) {
        return switch (c) {
            case '(', ')', '<', '>', '[', ']', '{', '}', '/', '%' -> true;
            default -> false;
        };
    }
}
