package io.fetchcache.convert.pdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.jspecify.annotations.Nullable;

/** Reads what lies on top of a page: the addresses of links, the values of form fields, and typed-in notes. */
final class Annotations {
    private static final int HIDDEN_FLAGS = 2 | 32;
    private static final int PASSWORD_FLAG = 1 << 13;
    private static final int PUSH_BUTTON_FLAG = 1 << 16;
    private static final int MAX_LINKS = 2_000;
    private static final int MAX_ADDRESS_LENGTH = 2_000;

    record Link(Box box, String address) {}

    /** Text that a viewer shows in {@code box}. */
    record Value(Box box, String text) {}

    final List<Link> links = new ArrayList<>();
    final List<Value> values = new ArrayList<>();

    private final Canvas canvas;
    private final FileMemory memory;
    private final ConversionBudget budget;

    Annotations(COSDictionary page, Canvas canvas, FileMemory memory, ConversionBudget budget) {
        this.memory = memory;
        this.canvas = canvas;
        this.budget = budget;
        for (COSBase item : Cos.items(page, "Annots")) {
            budget.checkpoint();
            COSDictionary annotation = Cos.dictionary(item);
            if ((annotation.getInt(COSName.F, 0) & HIDDEN_FLAGS) == 0) {
                Cos.rectangle(annotation, "Rect").ifPresent(box -> read(annotation, Transform.FLIP.apply(box)));
            }
        }
    }

    private void read(COSDictionary annotation, Box box) {
        switch (Cos.text(annotation, "Subtype")) {
            case "Link" -> {
                COSBase address = Cos.dictionary(annotation, "A").getDictionaryObject(COSName.URI);
                if (address == null) {
                    // Links within the file are most of a manual's objects.
                    memory.discard(annotation);
                }
                addLink(box, address);
            }
            case "Widget" -> addValue(box, fieldValue(annotation));
            case "FreeText" -> addValue(box, Cos.text(annotation, "Contents"));
            default -> {}
        }
    }

    private void addLink(Box box, @Nullable COSBase address) {
        if (address instanceof COSString string && links.size() < MAX_LINKS) {
            byte[] bytes = string.getBytes();
            boolean utf16 = bytes.length > 1 && bytes[0] == (byte) 0xFE;
            if (bytes.length <= MAX_ADDRESS_LENGTH) {
                links.add(new Link(box, (utf16 ? string.getString() : new String(bytes, UTF_8)).strip()));
            }
        }
    }

    private void addValue(Box box, String text) {
        if (!text.isBlank() && box.width() > 0 && box.touches(canvas.page)) {
            canvas.reserve(text.length());
            values.add(new Value(box, text));
        }
    }

    private String fieldValue(COSDictionary widget) {
        int flags = Cos.inherited(widget, "Ff") instanceof COSNumber number ? number.intValue() : 0;
        COSBase value = Cos.inherited(widget, "V");
        return switch (Cos.text(Cos.inherited(widget, "FT"))) {
            case "Tx" -> (flags & PASSWORD_FLAG) != 0 ? "" : text(value);
            case "Ch" ->
                Cos.items(value).stream()
                        .limit(100)
                        .map(choice -> label(widget, Cos.text(choice)))
                        .collect(Collectors.joining(", "));
            case "Btn" -> (flags & PUSH_BUTTON_FLAG) != 0 ? "" : isChecked(widget, Cos.text(value)) ? "☒" : "☐";
            default -> "";
        };
    }

    private String text(@Nullable COSBase value) {
        if (value instanceof COSStream stream) {
            return new COSString(new Streams(budget).unpack(List.of(stream))).getString();
        }
        return Cos.text(value);
    }

    /** A choice is stored as a code, which the field's options may pair with the words that are shown. */
    private static String label(COSDictionary widget, String choice) {
        for (COSBase option : Cos.items(Cos.inherited(widget, "Opt"))) {
            List<COSBase> pair = Cos.items(option);
            if (pair.size() == 2 && Cos.text(pair.get(0)).equals(choice)) {
                return Cos.text(pair.get(1));
            }
        }
        return choice;
    }

    /** The radio buttons of a group share one value, which names the appearance of the one that is on. */
    private static boolean isChecked(COSDictionary widget, String value) {
        String state = widget.containsKey(COSName.AS) ? Cos.text(widget, "AS") : value;
        COSDictionary appearances = Cos.dictionary(Cos.dictionary(widget, "AP"), "N");
        return !state.isEmpty() && !state.equals("Off") && (appearances.size() == 0 || appearances.containsKey(state));
    }
}
