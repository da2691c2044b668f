package io.fetchcache.convert.pdf;

import java.util.List;
import java.util.Map;

/**
 * The text and lines of one page, turned so that most of its text is upright.
 *
 * @param number from 1
 * @param turned the phrases that run in other directions, by their angle to the rest
 * @param figures where pictures and curves are
 * @param pictured whether it shows something, which matters if it has no text
 */
record Page(
        int number,
        Box box,
        List<Line> phrases,
        Map<Integer, List<Line>> turned,
        Rules rules,
        List<Box> figures,
        List<Destinations.Destination> destinations,
        boolean pictured) {}
