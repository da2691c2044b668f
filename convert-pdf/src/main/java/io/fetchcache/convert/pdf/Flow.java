package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Joins the pages' blocks into one sequence, in which paragraphs and tables run on over columns and pages. */
final class Flow {
    private static final int MAX_BLOCKS_SKIPPED = 12;

    private final List<Block> blocks = new ArrayList<>();
    private final boolean numbered;

    /** @param numbered whether the text says where each page starts */
    Flow(boolean numbered) {
        this.numbered = numbered;
    }

    List<Block> blocks() {
        return blocks;
    }

    /**
     * @param remark what follows the page's number in its marker, such as that it is a picture
     * @param anchors names for the page as a whole
     */
    void addPage(int number, List<Block> page, String remark, List<String> anchors) {
        List<Span> marker = new ArrayList<>(List.of(PageAnchors.anchor(number)));
        if (numbered) {
            marker.add(PageAnchors.marker(number, remark));
        }
        Block opening = page.stream()
                .filter(block -> block.kind != Block.Kind.ASIDE)
                .findFirst()
                .orElse(null);
        boolean ranOn = opening != null && remark.isEmpty() && joinToEarlier(opening, marker);
        if (!ranOn) {
            blocks.add(Block.pageMarker(marker));
            blocks.get(blocks.size() - 1).anchors.addAll(anchors);
        }
        for (Block block : page) {
            if (block.equals(opening) ? !ranOn : !joinToEarlier(block, List.of())) {
                blocks.add(block);
            }
        }
    }

    /** Appends {@code block} to the one that it continues, with {@code marker} between them, if there is one. */
    private boolean joinToEarlier(Block block, List<Span> marker) {
        for (int i = blocks.size() - 1; i >= Math.max(0, blocks.size() - MAX_BLOCKS_SKIPPED); i--) {
            Block earlier = blocks.get(i);
            if (earlier.table != null && block.table != null) {
                return !marker.isEmpty() && earlier.table.append(block.table, anchors(block, marker.subList(0, 1)));
            }
            boolean floats = earlier.kind == Block.Kind.ASIDE
                    || (block.kind == Block.Kind.PARAGRAPH
                            && (earlier.kind == Block.Kind.CAPTION
                                    || earlier.inFigure
                                    || (earlier.table != null
                                            && i > 0
                                            && blocks.get(i - 1).kind == Block.Kind.CAPTION)));
            if (!floats) {
                boolean continues = continues(earlier, block, !marker.isEmpty());
                if (continues) {
                    append(earlier, block, marker);
                }
                return continues;
            }
        }
        return false;
    }

    private static boolean continues(Block earlier, Block block, boolean newPage) {
        boolean open = earlier.kind == Block.Kind.PARAGRAPH || earlier.kind == Block.Kind.LIST_ITEM;
        if (!open
                || block.kind != Block.Kind.PARAGRAPH
                || !earlier.hasSizeOf(block)
                || earlier.bold != block.bold
                || earlier.box.width() < 10 * earlier.size) {
            return false;
        }
        boolean newColumn = newPage || block.box.top() < earlier.lastBox.bottom() - 2 * block.size;
        boolean adjoining = block.box.top() - earlier.lastBox.bottom() < 0.7f * block.size && earlier.lineCount > 1;
        String end = Span.plain(earlier.spans.subList(Math.max(0, earlier.spans.size() - 3), earlier.spans.size()));
        if (!(newColumn || adjoining) || Text.endsSentence(end) || end.isEmpty()) {
            return false;
        }
        return Text.startsInLowerCase(block.text())
                || (newColumn
                        && earlier.endsFull
                        && block.lineCount > 1
                        && !block.indented
                        && Math.abs(earlier.box.width() - block.box.width()) < 3 * block.size);
    }

    private static void append(Block earlier, Block block, List<Span> marker) {
        List<Span> rest = new ArrayList<>(block.spans);
        List<Span> spans = earlier.spans;
        Span last = spans.get(spans.size() - 1);
        Span first = rest.get(0);
        if (last.text().endsWith("-") && last.kind() == first.kind()) {
            // The marker must not part a hyphenated word.
            String ending = first.text().split("\\s", 2)[0];
            spans.set(spans.size() - 1, last.withText(last.text() + "\n" + ending));
            rest.set(0, first.withText(first.text().substring(ending.length())));
        } else {
            rest.add(0, Span.text("\n"));
        }
        if (marker.size() > 1) {
            spans.add(Span.text(" "));
        }
        spans.addAll(anchors(block, marker));
        spans.addAll(rest);
        earlier.lineCount += block.lineCount;
        earlier.endsFull = block.endsFull;
        earlier.lastBox = block.box;
    }

    private static List<Span> anchors(Block block, List<Span> marker) {
        return Stream.concat(block.anchors.stream().map(Span::anchor), marker.stream())
                .toList();
    }
}
