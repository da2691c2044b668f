package io.fetchcache.convert.pdf;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Map;
import java.util.Objects;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDSimpleFont;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.pdmodel.font.encoding.GlyphList;
import org.apache.pdfbox.pdmodel.font.encoding.SymbolEncoding;

/** Finds the text that a glyph stands for, in the form that a reader would type it. */
final class GlyphText {
    /** The stroke that TeX draws ahead of a relation to negate it. */
    static final String NEGATION = "\u0338";

    private static final GlyphList GLYPH_NAMES = glyphNames();
    /** Symbol fonts put their signs in the private use area, at U+F000 plus their own code. */
    private static final int SYMBOL_AREA = 0xF000;

    /** The parts from which tall brackets are built, which mean nothing as text. */
    private static final char FIRST_BRACKET_PIECE = 0xF8E5;

    private static final char LAST_BRACKET_PIECE = 0xF8FE;
    private static final Map<Integer, String> WINGDINGS =
            Map.of(0xFC, "✓", 0xFB, "✗", 0xFE, "☒", 0xFD, "☒", 0x78, "☒", 0xA8, "☐", 0x6F, "☐", 0xE0, "→", 0xE8, "→");

    private GlyphText() {}

    /** The text, which is empty if the file does not say. */
    static String of(PDFont font, int code) {
        String text = font.toUnicode(code, GLYPH_NAMES);
        if (font instanceof PDSimpleFont simple
                && (text == null || text.isEmpty() || Character.getType(text.charAt(0)) == Character.PRIVATE_USE)) {
            String named = simple.getEncoding() == null
                    ? ""
                    : byName(simple.getEncoding().getName(code));
            text = !named.isEmpty()
                    ? named
                    : text != null ? text : font instanceof PDType3Font ? unnamed(code) : String.valueOf((char) code);
        }
        if (text == null
                || text.isEmpty()
                || (text.charAt(0) >= FIRST_BRACKET_PIECE && text.charAt(0) <= LAST_BRACKET_PIECE)) {
            return "";
        }
        if (text.length() == 1 && (text.charAt(0) & 0xFF00) == SYMBOL_AREA) {
            return symbol(Objects.toString(font.getName(), ""), text.charAt(0) - SYMBOL_AREA);
        }
        // Word lists each letter of a formula twice.
        boolean doubled =
                text.length() == 4 && Character.isHighSurrogate(text.charAt(0)) && text.startsWith(text.substring(2));
        return clean(doubled ? text.substring(2) : text);
    }

    /** Reads names such as {@code T_h} and {@code one.oldstyle}, which are made of the names of plain glyphs. */
    private static String byName(String name) {
        if (name.equals("negationslash")) {
            return NEGATION;
        }
        StringBuilder text = new StringBuilder();
        for (String part : name.replaceFirst("\\..*|(?:small|oldstyle)$", "").split("_", -1)) {
            String letter = part.isEmpty() ? null : GLYPH_NAMES.toUnicode(part);
            if (letter == null) {
                return "";
            }
            text.append(letter);
        }
        return text.toString();
    }

    /** Spells out ligatures, makes every kind of space a plain one, and drops control characters. */
    static String clean(String text) {
        StringBuilder clean = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
                clean.append(' ');
            } else if ((c >= 0xFB00 && c <= 0xFDFF) || (c >= 0xFE70 && c < 0xFEFF) || (c >= 0x2F00 && c <= 0x2FDF)) {
                // Ligatures, Arabic letter shapes and Chinese radicals, none of which a search would match.
                clean.append(Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKC));
            } else if (c == 0xAD || c == 0x2010 || c == 0x2011) {
                clean.append('-');
            } else if (!Character.isISOControl(c)
                    && c != 0xFEFF
                    && c != 0x200B
                    && c != 0xFFFF
                    && (c < 0xFE00 || c > 0xFE0E)
                    && Character.getType(c) != Character.SURROGATE) {
                clean.appendCodePoint(c);
            }
        });
        return clean.toString();
    }

    /** TeX's bitmap fonts name no glyphs. They follow ASCII, with ligatures and marks in place of control codes. */
    private static String unnamed(int code) {
        return switch (code) {
            case 11, 27 -> "ff";
            case 12, 28 -> "fi";
            case 13, 29 -> "fl";
            case 14, 30 -> "ffi";
            case 31 -> "ffl";
            case 15, 136 -> "•";
            case 16 -> "“";
            case 17 -> "”";
            case 21 -> "–";
            case 22 -> "—";
            default -> String.valueOf((char) code);
        };
    }

    private static String symbol(String fontName, int code) {
        if (code == ' ') {
            return " ";
        }
        if (fontName.contains("Symbol")) {
            String name = SymbolEncoding.INSTANCE.getName(code);
            return Objects.requireNonNullElse(GLYPH_NAMES.toUnicode(name), "•");
        }
        boolean dingbat = fontName.contains("ding") || fontName.contains("Awesome") || code > '~';
        return dingbat ? WINGDINGS.getOrDefault(code, "•") : clean(String.valueOf((char) code));
    }

    /** Adobe's list, and the names of TeX's glyphs that PDFBox ships beside it. */
    private static GlyphList glyphNames() {
        String resource = "/org/apache/pdfbox/resources/glyphlist/additional.txt";
        try (InputStream names = Objects.requireNonNull(GlyphList.class.getResourceAsStream(resource), resource)) {
            return new GlyphList(GlyphList.getAdobeGlyphList(), names);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
