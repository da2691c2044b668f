package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdmodel.PDDocument;

/** Reads the structure of a tagged PDF into a {@link Tag} for each marked section of each page. */
final class StructureTree {
    /** Parsing the tags of a larger file would take more memory than its text, so it is read by its layout alone. */
    private static final int MAX_OBJECTS = 50_000;

    private static final int MAX_DEPTH = 100;
    private static final int MAX_COLUMNS = 200;
    private static final Pattern HEADING = Pattern.compile("H[1-6]?|Title");
    private static final Set<String> BLOCKS =
            Set.of("P", "LI", "TOCI", "Caption", "BlockQuote", "Note", "FENote", "Figure", "Div", "Sect", "BibEntry");

    private final Map<COSDictionary, Map<Integer, Tag>> tagsByPage = new HashMap<>();
    private final Set<COSDictionary> visited = new HashSet<>();
    private final Map<COSDictionary, Tag.Cell> cells = new HashMap<>();
    private final COSDictionary roleMap;
    private final ConversionBudget budget;
    private int blocks;

    StructureTree(PDDocument document, ConversionBudget budget) {
        this.budget = budget;
        boolean affordable = document.getDocument().getXrefTable().size() <= MAX_OBJECTS;
        COSDictionary root = affordable
                ? Cos.dictionary(document.getDocumentCatalog().getCOSObject(), "StructTreeRoot")
                : new COSDictionary();
        roleMap = Cos.dictionary(root, "RoleMap");
        visit(root, root, Tag.NONE, "", 0);
    }

    Map<Integer, Tag> tagsOf(COSDictionary page) {
        return tagsByPage.getOrDefault(page, Map.of());
    }

    private void visit(COSDictionary element, COSDictionary outerPage, Tag outer, String outerBlock, int depth) {
        if (depth > MAX_DEPTH || !visited.add(element)) {
            return;
        }
        budget.allocate(100, "tags");
        COSDictionary page = element.containsKey(COSName.PG) ? Cos.dictionary(element, "Pg") : outerPage;
        String role = role(element);
        Tag tag = outer;
        String block = outerBlock;
        if (role.equals("Table") && outer.cell() == null) {
            placeCells(element);
        } else if (cells.containsKey(element)) {
            tag = new Tag(blocks++, 0, false, cells.get(element));
        } else if (HEADING.matcher(role).matches()) {
            tag = new Tag(blocks++, role.length() == 2 ? role.charAt(1) - '0' : 1, false, outer.cell());
        } else if (role.equals("Code") && !outerBlock.equals("P")) {
            tag = new Tag(blocks++, 0, true, outer.cell());
        } else if (BLOCKS.contains(role) && outer.headingLevel() == 0) {
            // The label of a list item and its first paragraph are one block.
            boolean firstInItem = role.equals("P") && outerBlock.equals("LI") && outer.order() == blocks - 1;
            tag = firstInItem ? outer : new Tag(blocks++, 0, outer.code(), outer.cell());
            blocks += firstInItem ? 1 : 0;
            block = role;
        }
        for (COSBase kid : Cos.items(element, "K")) {
            if (kid instanceof COSNumber id) {
                mark(page, id.intValue(), tag);
            } else if (kid instanceof COSDictionary child) {
                visit(child, page, tag, block, depth + 1);
            }
        }
        if (element.containsKey(COSName.MCID) && !element.containsKey("Stm")) {
            mark(page, element.getInt(COSName.MCID), tag);
        }
    }

    private void mark(COSDictionary page, int id, Tag tag) {
        budget.allocate(60, "tags");
        tagsByPage.computeIfAbsent(page, unused -> new HashMap<>()).put(id, tag);
    }

    /** Gives each cell its row and column, as HTML does. */
    private void placeCells(COSDictionary table) {
        Tag.Grid grid = new Tag.Grid();
        int[] freeFromRow = new int[MAX_COLUMNS + 1];
        int row = 0;
        long width = -1;
        for (COSDictionary rowElement : rows(table)) {
            int column = 0;
            for (COSDictionary element : children(rowElement)) {
                budget.allocate(100, "tags");
                while (column < MAX_COLUMNS && freeFromRow[column] > row) {
                    column++;
                }
                int columns = Math.min(span(element, "ColSpan"), MAX_COLUMNS - column);
                Tag.Cell cell = new Tag.Cell(
                        grid,
                        row,
                        column,
                        span(element, "RowSpan"),
                        columns,
                        role(element).equals("TH"));
                Arrays.fill(freeFromRow, column, column + columns, row + cell.rows());
                column += columns;
                grid.regular &= columns > 0;
                grid.cells.add(cell);
                cells.put(element, cell);
            }
            int next = ++row;
            long filled =
                    Arrays.stream(freeFromRow).filter(free -> free >= next).count();
            grid.regular &= width < 0 || filled == width;
            width = filled;
        }
    }

    private List<COSDictionary> rows(COSDictionary table) {
        return children(table).stream()
                .flatMap(child -> role(child).equals("TR") ? Stream.of(child) : children(child).stream())
                .peek(row -> budget.allocate(8, "tags"))
                .filter(row -> role(row).equals("TR"))
                .toList();
    }

    private static List<COSDictionary> children(COSDictionary element) {
        return Cos.items(element, "K").stream()
                .map(Cos::dictionary)
                .filter(child -> child.containsKey(COSName.S))
                .toList();
    }

    private static int span(COSDictionary cell, String key) {
        int span = 1;
        for (COSBase attributes : Cos.items(cell, "A")) {
            span = Math.max(span, Cos.dictionary(attributes).getInt(key));
        }
        return Math.min(span, 1_000);
    }

    private String role(COSDictionary element) {
        String role = Cos.text(element, "S");
        return roleMap.containsKey(role) && !role.equals("Title") ? Cos.text(roleMap, role) : role;
    }
}
