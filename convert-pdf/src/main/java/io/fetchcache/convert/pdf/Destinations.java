package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.jspecify.annotations.Nullable;

/** The places that a PDF points to inside itself: its bookmarks and its named destinations. */
final class Destinations {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_NAME_LENGTH = 500;

    /**
     * @param y how far down the page it points, or negative infinity for the page as a whole
     * @param level the depth of a bookmark from 1, or 0 for a named destination
     */
    record Destination(String name, float x, float y, int level) {}

    private final Map<String, COSBase> targets = new LinkedHashMap<>();
    private final Map<COSDictionary, List<Destination>> byPage = new HashMap<>();
    private final Set<COSDictionary> visited = new HashSet<>();
    private final ConversionBudget budget;

    Destinations(COSDictionary catalog, ConversionBudget budget) {
        this.budget = budget;
        COSDictionary old = Cos.dictionary(catalog, "Dests");
        old.keySet().forEach(name -> targets.put(name.getName(), old.getDictionaryObject(name)));
        readNames(Cos.dictionary(Cos.dictionary(catalog, "Names"), "Dests"), 0);
        targets.forEach((name, target) -> add(name, target, 0));
        readBookmarks(Cos.dictionary(catalog, "Outlines"), 1);
    }

    List<Destination> on(COSDictionary page) {
        return byPage.getOrDefault(page, List.of());
    }

    private void readNames(COSDictionary node, int depth) {
        if (depth > MAX_DEPTH || !visited.add(node)) {
            return;
        }
        List<COSBase> pairs = Cos.items(node, "Names");
        for (int i = 0; i + 1 < pairs.size(); i += 2) {
            budget.checkpoint();
            targets.put(Cos.text(pairs.get(i)), pairs.get(i + 1));
        }
        Cos.items(node, "Kids").forEach(kid -> readNames(Cos.dictionary(kid), depth + 1));
    }

    private void readBookmarks(COSDictionary parent, int level) {
        COSDictionary item = Cos.dictionary(parent, "First");
        for (; level <= MAX_DEPTH && item.size() > 0 && visited.add(item); item = Cos.dictionary(item, "Next")) {
            COSBase target = item.containsKey(COSName.DEST)
                    ? item.getDictionaryObject(COSName.DEST)
                    : Cos.dictionary(item, "A").getDictionaryObject(COSName.D);
            add(Cos.text(item, "Title"), targets.getOrDefault(Cos.text(target), target), level);
            readBookmarks(item, level + 1);
        }
    }

    private void add(String name, @Nullable COSBase target, int level) {
        budget.checkpoint();
        COSBase place = target instanceof COSDictionary wrapper ? wrapper.getDictionaryObject(COSName.D) : target;
        if (name.isBlank()
                || name.length() > MAX_NAME_LENGTH
                || !(place instanceof COSArray view)
                || view.size() < 2
                || !(view.getObject(0) instanceof COSDictionary page)) {
            return;
        }
        budget.allocate(200 + 2L * name.length(), "destinations");
        String fit = Cos.text(view.getObject(1));
        int top = switch (fit) {
            case "XYZ" -> 3;
            case "FitH", "FitBH" -> 2;
            case "FitR" -> 5;
            default -> view.size();
        };
        float x = fit.equals("XYZ") && view.size() > 2 && view.getObject(2) instanceof COSNumber left
                ? left.floatValue()
                : 0;
        float y = top < view.size() && view.getObject(top) instanceof COSNumber number
                ? -number.floatValue()
                : Float.NEGATIVE_INFINITY;
        byPage.computeIfAbsent(page, unused -> new ArrayList<>()).add(new Destination(name, x, y, level));
    }
}
