package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Groups lines into stacks: lines that stand directly under one another in one column. */
final class Stacks {
    /** The most that two baselines may be apart, in ems. It allows for double spacing and a blank line in code. */
    private static final float MAX_PITCH = 2.7f;

    private static final int MAX_LINES_SEARCHED = 60;

    private Stacks() {}

    static List<List<Line>> of(List<Line> unsorted) {
        List<Line> lines = new ArrayList<>(unsorted);
        lines.sort(Comparator.comparingDouble(Line::baseline));
        Map<Line, List<Line>> stackEndingIn = new HashMap<>();
        List<List<Line>> stacks = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            int above = soleNeighbour(lines, i, -1);
            List<Line> stack =
                    above >= 0 && soleNeighbour(lines, above, 1) == i ? stackEndingIn.remove(lines.get(above)) : null;
            if (stack == null) {
                stack = new ArrayList<>();
                stacks.add(stack);
            }
            stack.add(line);
            stackEndingIn.put(line, stack);
        }
        return stacks;
    }

    /**
     * The index of the next line above or below, or -1. Where two stand side by side, as under a title that spans two
     * columns, it is the one that was drawn next to this line and is of its size, if either is.
     */
    private static int soleNeighbour(List<Line> lines, int index, int step) {
        Line line = lines.get(index);
        int found = -1;
        for (int i = index + step; i >= 0 && i < lines.size() && Math.abs(i - index) < MAX_LINES_SEARCHED; i += step) {
            Line other = lines.get(i);
            float pitch = Math.abs(other.baseline() - line.baseline());
            if (pitch > MAX_PITCH * line.size() || (found >= 0 && other.box.overlapY(lines.get(found).box) < 0)) {
                break;
            }
            boolean inLine = other.box.overlapX(line.box) > 0
                    || (line.main.isMonospaced() && other.main.isMonospaced() && drawnInTurn(line, other));
            if (inLine && pitch > 0.6f * Math.min(line.size(), other.size())) {
                if (found >= 0) {
                    return drawnInTurn(line, lines.get(found)) ? found : drawnInTurn(line, other) ? i : -1;
                }
                found = i;
            }
        }
        return found;
    }

    private static boolean drawnInTurn(Line a, Line b) {
        return a.last().order() + 1 == b.order || b.last().order() + 1 == a.order;
    }
}
