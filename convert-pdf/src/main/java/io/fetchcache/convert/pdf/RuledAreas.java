package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the areas of a page that rules mark out, each of which may hold a table. */
final class RuledAreas {
    private static final float MIN_WIDTH = 40;
    private static final float SAME_EXTENT = 4;

    private RuledAreas() {}

    /** The bounds of each set of rules that cross or meet and has an upright one inside, the smallest first. */
    static List<Box> grids(Rules rules, List<Line> phrases) {
        List<Box> lines = new ArrayList<>();
        rules.horizontal()
                .forEach(rule -> lines.add(new Box(rule.start(), rule.position(), rule.end(), rule.position())));
        rules.vertical()
                .forEach(rule -> lines.add(new Box(rule.position(), rule.start(), rule.position(), rule.end())));
        List<Box> grids = new ArrayList<>();
        while (!lines.isEmpty()) {
            List<Box> connected = new ArrayList<>(List.of(lines.remove(lines.size() - 1)));
            for (int i = 0; i < connected.size(); i++) {
                Box near = connected.get(i).grownBy(Rules.TOLERANCE + 0.5f);
                lines.removeIf(line -> near.touches(line) && connected.add(line));
            }
            Box bounds = Box.around(connected, line -> line);
            if (bounds.width() > MIN_WIDTH
                    && connected.stream()
                            .anyMatch(line -> line.width() == 0
                                    && line.left() > bounds.left() + 8
                                    && line.left() < bounds.right() - 8)) {
                grids.add(bounds);
            }
        }
        joinStripes(grids, rules, phrases);
        grids.sort(Comparator.comparingDouble(box -> box.width() * box.height()));
        return grids;
    }

    /** Whether {@code area} is one ruled or shaded row. */
    static boolean isStripe(Box area, Rules rules) {
        List<Rules.Rule> level = rules.within(area).horizontal();
        return !level.isEmpty()
                && level.stream()
                        .noneMatch(rule -> rule.position() > area.top() + 6 && rule.position() < area.bottom() - 6);
    }

    /** Where every other row is shaded, each such row is a grid by itself. */
    private static void joinStripes(List<Box> grids, Rules rules, List<Line> phrases) {
        grids.sort(Comparator.comparingDouble(Box::top));
        List<Box> stripes = grids.stream().filter(grid -> isStripe(grid, rules)).toList();
        grids.removeAll(stripes);
        Box area = null;
        for (Box stripe : stripes) {
            boolean goesOn = area != null
                    && Math.abs(area.left() - stripe.left()) + Math.abs(area.right() - stripe.right()) < SAME_EXTENT
                    && couldBeRows(Box.between(area.left(), area.bottom(), area.right(), stripe.top()), phrases);
            area = goesOn ? grids.remove(grids.size() - 1).union(stripe) : stripe;
            grids.add(area);
        }
    }

    /** The areas between level rules of one length, as far as what lies between them could be rows. */
    static List<Box> bands(Rules rules, List<Line> phrases) {
        List<Rules.Rule> rest = new ArrayList<>(joinedAcrossGaps(rules.horizontal()));
        rest.removeIf(rule -> rule.length() < MIN_WIDTH);
        List<Box> areas = new ArrayList<>();
        while (!rest.isEmpty()) {
            Rules.Rule first = rest.get(0);
            List<Rules.Rule> alike = new ArrayList<>();
            rest.removeIf(rule -> Math.abs(rule.start() - first.start()) < SAME_EXTENT
                    && Math.abs(rule.end() - first.end()) < SAME_EXTENT
                    && alike.add(rule));
            Box area = null;
            for (int i = 1; i < alike.size(); i++) {
                Box band = new Box(
                        first.start(),
                        alike.get(i - 1).position(),
                        first.end(),
                        alike.get(i).position());
                if (couldBeRows(band, phrases)) {
                    area = area == null ? band : area.union(band);
                } else if (area != null) {
                    areas.add(area);
                    area = null;
                }
            }
            if (area != null) {
                areas.add(area);
            }
        }
        areas.sort(Comparator.comparingDouble(box -> -box.width()));
        return areas;
    }

    /** Some tables rule each cell by itself, with a little space between. */
    private static List<Rules.Rule> joinedAcrossGaps(List<Rules.Rule> rules) {
        List<Rules.Rule> joined = new ArrayList<>();
        for (Rules.Rule rule : rules) {
            Rules.Rule last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null && last.position() == rule.position() && rule.start() - last.end() < 7) {
                joined.set(joined.size() - 1, new Rules.Rule(rule.position(), last.start(), rule.end()));
            } else {
                joined.add(rule);
            }
        }
        return joined;
    }

    private static boolean couldBeRows(Box band, List<Line> phrases) {
        List<Line> inside = phrases.stream()
                .filter(phrase -> phrase.box.centerY() > band.top()
                        && phrase.box.centerY() < band.bottom()
                        && phrase.box.overlapX(band) > 0)
                .toList();
        if (inside.isEmpty()) {
            return band.height() < 16;
        }
        List<List<Line>> rows = Line.rows(inside);
        Box text = Line.bounds(inside);
        float em = inside.get(0).size();
        if (text.left() < band.left() - em
                || text.right() > band.right() + 2 * em
                || band.height() - text.height() > 9 * em
                || Text.isCaption(rows.get(0).get(0).text())) {
            return false;
        }
        long wide = inside.stream()
                .filter(phrase -> phrase.box.width() > 0.85f * band.width() && phrase.isProse())
                .count();
        boolean parted = rows.stream().anyMatch(row -> row.size() > 1)
                || inside.stream().anyMatch(a -> a.box.overlapX(inside.get(0).box) < -em);
        return wide == 0 && (parted || rows.size() <= 2);
    }
}
