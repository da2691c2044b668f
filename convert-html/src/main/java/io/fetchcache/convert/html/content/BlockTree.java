package io.fetchcache.convert.html.content;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** A page cut into blocks of text and the elements around them, in one pass. Every later step works on this alone. */
final class BlockTree {
    private static final String FORMULA_STAND_IN = "a formula";
    /**
     * Bounds memory. A page with more subtrees and blocks gets an empty tree, and so is kept as it is: its menus are
     * nothing beside the rest.
     */
    private static final int MAX_PARTS = 150_000;

    /** A subtree or a block, with what the later steps keep for it. */
    private static final int BYTES_PER_PART = 250;

    private static final int MIN_CARDS = 3;

    /** In document order, so a parent comes before its children. */
    final List<Subtree> subtrees = new ArrayList<>();

    final List<TextBlock> blocks = new ArrayList<>();
    /** The text nodes and formulas of all blocks. */
    final List<Node> leaves = new ArrayList<>();

    final WordList words = new WordList();
    final List<Picture> pictures = new ArrayList<>();
    final List<Element> widgets = new ArrayList<>();
    final Subtree body;
    final DeclaredMetadata declared;
    /** What was charged to the budget, for the caller to release when the tree is garbage. */
    long allocatedBytes;

    /** @param nextBlock the index of the first block that begins after the picture */
    record Picture(Element element, Subtree parent, int nextBlock) {}

    BlockTree(Document page, ConversionBudget budget) {
        declared = new DeclaredMetadata(page);
        body = new Subtree(page.body(), ElementType.CONTAINER, null, 0, 0);
        subtrees.add(body);
        page.body().filter(new Reader(budget));
        if (isTooLarge()) {
            subtrees.subList(1, subtrees.size()).clear();
            List.of(blocks, leaves, pictures, widgets).forEach(List::clear);
        }
        findRanges();
        findRuns();
    }

    /** A block's text, with a space between its pieces. */
    String text(TextBlock block) {
        return leaves.subList(block.firstLeaf, block.endLeaf).stream()
                .map(leaf -> leaf instanceof TextNode node ? node.getWholeText() : "")
                .collect(Collectors.joining(" "));
    }

    private boolean isTooLarge() {
        return subtrees.size() + blocks.size() > MAX_PARTS;
    }

    private void findRanges() {
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).subtree.cover(i, i + 1);
        }
        for (int i = subtrees.size() - 1; i > 0; i--) {
            Subtree subtree = subtrees.get(i);
            Subtree parent = subtree.parent;
            parent.pictures += subtree.pictures;
            parent.landmarks += subtree.landmarks;
            parent.formulas += subtree.formulas;
            parent.entries += subtree.entries;
            if (subtree.blocks() > 0) {
                parent.cover(subtree.first, subtree.end);
            }
        }
    }

    private void findRuns() {
        List<Subtree> inner = subtrees.subList(1, subtrees.size());
        @Nullable Subtree[] lastChild = new Subtree[subtrees.size()];
        for (Subtree subtree : inner) {
            Subtree parent = subtree.parent;
            subtree.enclosing = parent.blocks() > subtree.blocks() ? parent : parent.enclosing;
            if (subtree.blocks() > 0) {
                Subtree previous = lastChild[parent.index];
                if (previous != null && previous.shape == subtree.shape) {
                    subtree.runStart = previous.runStart;
                    subtree.runStart.runLength++;
                }
                lastChild[parent.index] = subtree;
            }
        }
        for (Subtree subtree : inner) {
            boolean isCard = subtree.blocks() > 1 && subtree.runStart.runLength >= MIN_CARDS;
            subtree.card = isCard ? subtree : subtree.parent.card;
        }
    }

    private final class Reader implements NodeFilter {
        private final SubtreeFactory factory = new SubtreeFactory();
        private final ConversionBudget budget;
        private Subtree current = body;
        private @Nullable TextBlock open;
        /** The outermost subtree that the reader has been in since the open block began. */
        private Subtree outermost = body;

        private boolean afterBreak;

        Reader(ConversionBudget budget) {
            this.budget = budget;
        }

        @Override
        public FilterResult head(Node node, int depth) {
            if (isTooLarge()) {
                return FilterResult.STOP;
            }
            if (node instanceof TextNode text) {
                read(text, text.getWholeText());
            } else if (depth > 0 && node instanceof Element element) {
                budget.checkpoint();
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
                if (TextBlock.isInvisible(text)) {
                    return;
                }
                open = new TextBlock(current, leaves.size(), words.size());
                allocatePart();
                blocks.add(open);
                outermost = current;
            }
            leaves.add(leaf);
            open.endLeaf = leaves.size();
            open.subtree = outermost;
            open.add(text, current, words);
            afterBreak = false;
        }

        private FilterResult enter(Element element) {
            ElementType type = ElementType.of(element);
            switch (type) {
                case IGNORED -> declared.read(element);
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
                    boolean inCode = current.line.type == ElementType.CODE;
                    if (element.nameIs("br")) {
                        // Two line breaks in a row are how old pages end a paragraph.
                        open = afterBreak && !inCode ? null : open;
                        afterBreak = true;
                    } else if (!inCode) {
                        openSubtree(element, type);
                    }
                    return FilterResult.CONTINUE;
                }
            }
            return FilterResult.SKIP_ENTIRELY;
        }

        private void allocatePart() {
            budget.allocate(BYTES_PER_PART, "blocks of text");
            allocatedBytes += BYTES_PER_PART;
        }

        private void openSubtree(Element element, ElementType type) {
            if (current.type == ElementType.ROW && element.nameIs("th")) {
                Subtree table = current.parent.type == ElementType.TABLE ? current.parent : current.parent.parent;
                table.hasHeaderCells = true;
            }
            if (SubtreeFactory.needsSubtree(element, type)) {
                current = factory.create(element, type, current, subtrees.size(), blocks.size());
                allocatePart();
                subtrees.add(current);
                open = current.type == ElementType.INLINE ? open : null;
            }
        }
    }
}
