package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNull;
import org.apache.pdfbox.cos.COSString;
import org.jspecify.annotations.Nullable;

/** Reads PDF objects leniently: an entry that is missing or of the wrong type reads as empty. */
final class Cos {
    private static final int MAX_INHERITANCE = 32;

    private Cos() {}

    static COSDictionary dictionary(COSDictionary parent, String key) {
        return dictionary(parent.getDictionaryObject(key));
    }

    static COSDictionary dictionary(@Nullable COSBase object) {
        return object instanceof COSDictionary dictionary ? dictionary : new COSDictionary();
    }

    /** The items of an array, with references followed. Any other object is a list of one. */
    static List<COSBase> items(@Nullable COSBase object) {
        if (!(object instanceof COSArray array)) {
            return object == null ? List.of() : List.of(object);
        }
        List<COSBase> items = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            items.add(Objects.requireNonNullElse(array.getObject(i), COSNull.NULL));
        }
        return items;
    }

    static List<COSBase> items(COSDictionary parent, String key) {
        return items(parent.getDictionaryObject(key));
    }

    /** A string or a name. */
    static String text(@Nullable COSBase object) {
        if (object instanceof COSString string) {
            return string.getString();
        }
        return object instanceof COSName name ? name.getName() : "";
    }

    static String text(COSDictionary parent, String key) {
        return text(parent.getDictionaryObject(key));
    }

    static float[] numbers(COSDictionary parent, String key) {
        return parent.getDictionaryObject(key) instanceof COSArray array ? array.toFloatArray() : new float[0];
    }

    /** A rectangle, in the coordinates that the file gives it. */
    static Optional<Box> rectangle(COSDictionary parent, String key) {
        float[] corners = numbers(parent, key);
        return corners.length < 4
                ? Optional.empty()
                : Optional.of(Box.between(corners[0], corners[1], corners[2], corners[3]));
    }

    /** An entry of {@code node} or of the nearest parent that has it. */
    static @Nullable COSBase inherited(COSDictionary node, String key) {
        COSDictionary holder = node;
        for (int i = 0; i < MAX_INHERITANCE && holder.size() > 0 && !holder.containsKey(key); i++) {
            holder = dictionary(holder, "Parent");
        }
        return holder.getDictionaryObject(key);
    }
}
