package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.font.PDFontFactory;

/** Loads a document's fonts, once each, after charging the budget for what PDFBox will make of them. */
final class Fonts {
    private static final int BYTES_PER_FONT = 8_000;
    private static final int BYTES_PER_MAPPED_CODE = 200;
    private static final int BYTES_PER_WIDTH = 80;
    /** Some files repeat their fonts on every page, so past this much memory all are dropped and loaded anew. */
    private static final long MAX_CACHED_BYTES = 24 << 20;

    private static final List<String> PROGRAMS = List.of("FontFile", "FontFile2", "FontFile3");

    private final Workload workload;
    private final ConversionBudget budget;
    private final Map<COSDictionary, Font> loaded = new HashMap<>();
    private final COSDictionary fallback = new COSDictionary();
    private long charged;

    Fonts(Workload workload, ConversionBudget budget) {
        this.workload = workload;
        this.budget = budget;
        fallback.setName(COSName.TYPE, "Font");
        fallback.setName(COSName.SUBTYPE, "Type1");
        fallback.setName(COSName.BASE_FONT, "Helvetica");
    }

    /** The font, or Helvetica if it is missing or damaged. */
    Font get(COSDictionary dictionary) throws IOException {
        COSDictionary key = dictionary.size() == 0 ? fallback : dictionary;
        Font font = loaded.get(key);
        if (font == null) {
            font = load(key);
            loaded.put(key, font);
        }
        return font;
    }

    void pageEnded() {
        if (charged > MAX_CACHED_BYTES) {
            clear();
        }
    }

    void clear() {
        loaded.clear();
        budget.release(charged);
        charged = 0;
    }

    private Font load(COSDictionary font) throws IOException {
        charge(BYTES_PER_FONT);
        chargeCharacterMap(font, "ToUnicode");
        chargeCharacterMap(font, "Encoding");
        List<COSBase> descendants = Cos.items(font, "DescendantFonts");
        COSDictionary glyphs = descendants.isEmpty() ? font : Cos.dictionary(descendants.get(0));
        chargeWidths(Cos.items(glyphs, "W"), 3);
        chargeWidths(Cos.items(glyphs, "W2"), 5);
        chargeStream(glyphs, "CIDToGIDMap", 3);
        COSDictionary descriptor = Cos.dictionary(glyphs, "FontDescriptor");
        for (String program : PROGRAMS) {
            if (needsProgram(font)) {
                chargeStream(descriptor, program, 4);
            } else {
                descriptor.removeItem(COSName.getPDFName(program));
            }
        }
        try {
            return new Font(PDFontFactory.createFont(font));
        } catch (IOException damaged) {
            return new Font(PDFontFactory.createFont(fallback));
        }
    }

    /** Parsing a font's program is slow, and is of use only if the dictionary lacks the text or widths of its glyphs. */
    private static boolean needsProgram(COSDictionary font) {
        if (font.containsKey(COSName.DESCENDANT_FONTS)) {
            return !font.containsKey(COSName.TO_UNICODE);
        }
        boolean encoded = font.getCOSName(COSName.ENCODING) != null
                || Cos.dictionary(font, "Encoding").containsKey(COSName.BASE_ENCODING);
        return !encoded || !font.containsKey(COSName.WIDTHS);
    }

    private byte[] chargeStream(COSDictionary parent, String key, int bytesPerByte) {
        if (!(parent.getDictionaryObject(key) instanceof COSStream stream)) {
            return new byte[0];
        }
        if (!Streams.hasSafeFilters(stream)) {
            parent.removeItem(COSName.getPDFName(key));
        }
        byte[] content = new Streams(budget).unpack(List.of(stream));
        budget.release(content.length);
        charge((long) content.length * bytesPerByte);
        return content;
    }

    /** PDFBox makes an entry for each code in a range, and a range of a few bytes can span billions. */
    private void chargeCharacterMap(COSDictionary font, String key) {
        ContentLexer map = new ContentLexer(chargeStream(font, key, 20), budget);
        for (String operator = map.next(); operator != null; operator = map.next()) {
            if (operator.equals("beginbfrange")) {
                map.next();
                chargeRanges(map);
            }
        }
    }

    /** Each range is its first code, its last code, and either the first text or a list of all its texts. */
    private void chargeRanges(ContentLexer ranges) {
        int i = 0;
        while (i + 1 < ranges.count()) {
            long codes = Math.max(0, code(ranges.string(i + 1)) - code(ranges.string(i)));
            i += 2;
            charge(codes * (BYTES_PER_MAPPED_CODE + ranges.string(i).length));
            workload.addInstructions(10 * codes);
            boolean listed = ranges.isInArray(i);
            do {
                i++;
            } while (listed && ranges.isInArray(i));
        }
    }

    /** Widths are listed as "first [widths]", or as "first last" and what all codes between them share. */
    private void chargeWidths(List<COSBase> widths, int itemsInRange) {
        int i = 0;
        while (i + 1 < widths.size()) {
            if (widths.get(i) instanceof COSNumber first && widths.get(i + 1) instanceof COSNumber last) {
                charge(Math.max(0, (long) last.intValue() - first.intValue()) * BYTES_PER_WIDTH);
                i += itemsInRange;
            } else {
                charge((long) Cos.items(widths.get(i + 1)).size() * BYTES_PER_WIDTH);
                i += widths.get(i) instanceof COSNumber ? 2 : 1;
            }
        }
    }

    private static long code(byte[] bytes) {
        long code = 0;
        for (int i = 0; i < Math.min(bytes.length, 4); i++) {
            code = code << 8 | (bytes[i] & 0xFF);
        }
        return code;
    }

    private void charge(long bytes) {
        budget.allocate(bytes, "fonts");
        charged += bytes;
    }
}
