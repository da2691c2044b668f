package io.fetchcache.domain;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** The inside of a JSON string as UTF-8 bytes, in which each code point is one character or one escape. */
final class JsonStrings {
    private static final byte[][] ESCAPES = escapes();

    private JsonStrings() {}

    static byte[] escape(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        int extra = 0;
        for (byte b : utf8) {
            if (needsEscape(b)) {
                extra += ESCAPES[b].length - 1;
            }
        }
        if (extra == 0) {
            return utf8;
        }
        byte[] json = new byte[utf8.length + extra];
        int at = 0;
        for (byte b : utf8) {
            if (needsEscape(b)) {
                System.arraycopy(ESCAPES[b], 0, json, at, ESCAPES[b].length);
                at += ESCAPES[b].length;
            } else {
                json[at++] = b;
            }
        }
        return json;
    }

    /** The length of what {@link #escape} returns. */
    static long escapedSize(String text) {
        long size = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 0x80) {
                size += needsEscape((byte) c) ? ESCAPES[c].length : 1;
            } else if (!Character.isSurrogate(c)) {
                size += c < 0x800 ? 2 : 3;
            } else if (i + 1 < text.length() && Character.isSurrogatePair(c, text.charAt(i + 1))) {
                size += 4;
                i++;
            } else {
                size++;
            }
        }
        return size;
    }

    /**
     * Reverses {@link #escape}, and reads only the escapes that it writes.
     *
     * @param filled how many bytes {@code utf8} already holds
     * @return how many it holds afterwards
     */
    static int unescape(byte[] json, int from, int to, byte[] utf8, int filled) {
        int size = filled;
        int at = from;
        while (at < to) {
            int runEnd = at;
            while (runEnd < to && json[runEnd] != '\\') {
                runEnd++;
            }
            System.arraycopy(json, at, utf8, size, runEnd - at);
            size += runEnd - at;
            at = runEnd;
            if (at < to) {
                utf8[size++] = escapedAt(json, at);
                at = skip(json, at, 1);
            }
        }
        return size;
    }

    /** The byte offset that lies {@code codePoints} after {@code offset}. */
    static int skip(byte[] json, int offset, int codePoints) {
        int at = offset;
        for (int i = 0; i < codePoints; i++) {
            byte first = json[at];
            if (first == '\\') {
                at += json[at + 1] == 'u' ? 6 : 2;
            } else {
                // A UTF-8 lead byte opens with as many ones as its sequence has bytes.
                at += first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
            }
        }
        return at;
    }

    private static byte escapedAt(byte[] json, int at) {
        return switch (json[at + 1]) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'u' -> (byte) (HexFormat.fromHexDigit(json[at + 4]) << 4 | HexFormat.fromHexDigit(json[at + 5]));
            default -> json[at + 1];
        };
    }

    private static boolean needsEscape(byte b) {
        return (b >= 0 && b < ' ') || b == '"' || b == '\\';
    }

    private static byte[][] escapes() {
        byte[][] escapes = new byte[128][];
        for (int c = 0; c < escapes.length; c++) {
            String escape = switch (c) {
                case '\n' -> "\\n";
                case '\r' -> "\\r";
                case '\t' -> "\\t";
                case '"' -> "\\\"";
                case '\\' -> "\\\\";
                default -> "\\u00".concat(HexFormat.of().toHexDigits((byte) c));
            };
            escapes[c] = escape.getBytes(US_ASCII);
        }
        return escapes;
    }
}
