package io.fetchcache.convert.html.content;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** A page cut into blocks of text and the boxes around them, in one pass. Everything later works on this alone. */
final class Outline {
    private static final String FORMULA_STAND_IN = "a formula";
    /**
     * Bounds memory. A page with more boxes and blocks gets an empty outline, and so is kept as it is: its menus are
     * nothing beside the rest.
     */
    private static final int MOST_PARTS = 150_000;

    /** In document order, so a parent comes before its children. */
    final List<Box> boxes = new ArrayList<>();

    final List<Block> blocks = new ArrayList<>();
    /** The text nodes and formulas of all blocks. */
    final List<Node> leaves = new ArrayList<>();

    final List<Picture> pictures = new ArrayList<>();
    final List<Element> widgets = new ArrayList<>();

    /** @param nextBlock the index of the first block that begins after the picture */
    record Picture(Element element, Box box, int nextBlock) {}

    final Box body;
    final Claims claims;

    Outline(Document page) {
        claims = new Claims(page);
        body = new Box(page.body(), Kind.CONTAINER, null, 0);
        boxes.add(body);
        page.body().filter(new Reader());
        if (isOverfull()) {
            boxes.subList(1, boxes.size()).clear();
            List.of(blocks, leaves, pictures, widgets).forEach(List::clear);
        }
        findRanges();
        findRuns();
    }

    private boolean isOverfull() {
        return boxes.size() + blocks.size() > MOST_PARTS;
    }

    private void findRanges() {
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).box.cover(i, i + 1);
        }
        for (int i = boxes.size() - 1; i > 0; i--) {
            Box box = boxes.get(i);
            box.parent.pictures += box.pictures;
            box.parent.landmarks += box.landmarks;
            box.parent.formulas += box.formulas;
            box.parent.entries += box.entries;
            if (box.blocks() > 0) {
                box.parent.cover(box.first, box.end);
            }
        }
    }

    private void findRuns() {
        List<Box> inner = boxes.subList(1, boxes.size());
        for (Box box : inner) {
            box.wider = box.parent.blocks() > box.blocks() ? box.parent : box.parent.wider;
            if (box.blocks() > 0) {
                Box previous = box.parent.lastChild;
                if (previous != null && previous.shape == box.shape) {
                    box.runStart = previous.runStart;
                    box.runStart.runLength++;
                }
                box.parent.lastChild = box;
            }
        }
        for (Box box : inner) {
            box.card = box.blocks() > 1 && box.runStart.runLength > 2 ? box : box.parent.card;
        }
    }

    private final class Reader implements NodeFilter {
        private final Markup markup = new Markup();
        private Box current = body;
        private @Nullable Block open;
        /** The outermost box that the reader has been in since the open block began. */
        private Box outermost = body;

        private boolean afterBreak;

        @Override
        public FilterResult head(Node node, int depth) {
            if (isOverfull()) {
                return FilterResult.STOP;
            }
            if (node instanceof TextNode text) {
                read(text, text.getWholeText());
            } else if (depth > 0 && node instanceof Element element) {
                return enter(element);
            }
            return FilterResult.CONTINUE;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Nodes are the same only if identical.
        public FilterResult tail(Node node, int depth) {
            if (current.element == node) {
                if (current.line == current) {
                    open = null;
                }
                current = current.parent;
                outermost = current.depth < outermost.depth ? current : outermost;
            }
            return FilterResult.CONTINUE;
        }

        private void read(Node leaf, String text) {
            if (text.isBlank()) {
                return;
            }
            if (open == null) {
                if (Block.isInvisible(text)) {
                    return;
                }
                open = new Block(current, leaves.size());
                blocks.add(open);
                outermost = current;
            }
            leaves.add(leaf);
            open.endLeaf = leaves.size();
            open.box = outermost;
            open.add(text, current);
            afterBreak = false;
        }

        private FilterResult enter(Element element) {
            Kind kind = Kind.of(element);
            switch (kind) {
                case UNREAD -> claims.read(element);
                case WIDGET -> widgets.add(element);
                case FORMULA -> {
                    current.formulas++;
                    read(element, FORMULA_STAND_IN);
                }
                case PICTURE -> {
                    current.pictures++;
                    pictures.add(new Picture(element, current, blocks.size()));
                }
                default -> {
                    if (element.nameIs("br")) {
                        // Two line breaks in a row are how old pages end a paragraph.
                        open = afterBreak && current.line.kind != Kind.CODE ? null : open;
                        afterBreak = true;
                    } else if (current.line.kind != Kind.CODE) {
                        openBox(element, kind);
                    }
                    return FilterResult.CONTINUE;
                }
            }
            return FilterResult.SKIP_ENTIRELY;
        }

        private void openBox(Element element, Kind kind) {
            if (element.nameIs("th") && current.kind == Kind.ROW) {
                Box table = current.parent.kind == Kind.TABLE ? current.parent : current.parent.parent;
                table.headed = true;
            }
            if (Markup.needsBox(element, kind)) {
                current = markup.box(element, kind, current, blocks.size());
                boxes.add(current);
                open = current.kind == Kind.INLINE ? open : null;
            }
        }
    }
}
