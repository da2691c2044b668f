package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.cos.COSStream;

/** Runs one page's content stream, and the forms that it calls, to fill a {@link Canvas}. */
final class ContentInterpreter {
    private static final int MAX_SAVED_STATES = 10_000;
    private static final int MAX_FORM_DEPTH = 20;
    /** A larger form that has no text is a picture, such as a logo or the background of every slide. */
    private static final int MAX_SHAPES_FORM_BYTES = 20_000;

    private static final Box UNIT_SQUARE = new Box(0, 0, 1, 1);
    private static final Set<String> PLAIN_COLOR_SPACES =
            Set.of("DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased");

    private final Canvas canvas;
    private final Fonts fonts;
    private final MarkedContent marks;
    private final Workload workload;
    /** The forms of the whole document that have turned out to be pictures, and need not be run again. */
    private final Set<COSStream> pictureForms;

    private final ConversionBudget budget;
    private final PathPainter paths;
    private final TextPainter text;
    private final Map<COSStream, byte[]> unpackedForms = new HashMap<>();
    private final List<COSStream> openForms = new ArrayList<>();
    private GraphicsState state = new GraphicsState();

    ContentInterpreter(
            Canvas canvas,
            Fonts fonts,
            MarkedContent marks,
            Workload workload,
            Set<COSStream> pictureForms,
            ConversionBudget budget) {
        this.workload = workload;
        this.pictureForms = pictureForms;
        this.canvas = canvas;
        this.fonts = fonts;
        this.marks = marks;
        this.budget = budget;
        this.paths = new PathPainter(canvas, marks);
        this.text = new TextPainter(canvas, marks);
    }

    void run(COSDictionary page) throws IOException {
        byte[] content = new Streams(budget).unpack(Cos.items(page, "Contents"));
        try {
            run(content, Cos.dictionary(Cos.inherited(page, "Resources")));
        } finally {
            budget.release(content.length);
            unpackedForms.values().forEach(form -> budget.release(form.length));
        }
    }

    private void run(byte[] content, COSDictionary resources) throws IOException {
        workload.addInstructions(content.length);
        Deque<GraphicsState> saved = new ArrayDeque<>();
        ContentLexer operands = new ContentLexer(content, budget);
        for (String operator = operands.next(); operator != null; operator = operands.next()) {
            switch (operator) {
                case "q" -> {
                    saved.push(state.copy());
                    budget.requireAtMost(saved.size(), MAX_SAVED_STATES, "saved graphics states");
                }
                case "Q" -> state = saved.isEmpty() ? state : saved.pop();
                case "cm" -> state.matrix = operands.matrix().then(state.matrix);
                case "gs" -> setParameters(resource(resources, "ExtGState", operands));
                case "Tf" -> {
                    state.font = fonts.get(resource(resources, "Font", operands));
                    state.fontSize = operands.number(1);
                }
                case "g", "rg", "k" -> {
                    state.plainColorSpace = true;
                    state.setFillColor(operands);
                }
                case "cs" -> setColorSpace(operands.name(0), resources);
                case "sc", "scn" -> state.setFillColor(operands);
                case "sh" -> canvas.addBackground(state.clip);
                case "Do" -> draw(resource(resources, "XObject", operands), resources);
                case "ID" -> drawImage();
                case "BMC", "BDC" ->
                    marks.begin(
                            operands,
                            resources,
                            openForms.stream().noneMatch(form -> form.containsKey(COSName.STRUCT_PARENTS)));
                case "EMC" -> marks.end();
                default -> {
                    if (!text.run(operator, operands, state)) {
                        paths.run(operator, operands, state);
                    }
                }
            }
        }
    }

    private static COSDictionary resource(COSDictionary resources, String kind, ContentLexer operands) {
        return Cos.dictionary(Cos.dictionary(resources, kind), operands.name(0));
    }

    private void setParameters(COSDictionary parameters) throws IOException {
        state.setPaintParameters(parameters);
        if (Cos.text(Cos.dictionary(parameters, "SMask"), "S").equals("Alpha")) {
            canvas.addStencil(state.clip);
        }
        List<COSBase> font = Cos.items(parameters, "Font");
        if (font.size() == 2 && font.get(1) instanceof COSNumber size) {
            state.font = fonts.get(Cos.dictionary(font.get(0)));
            state.fontSize = size.floatValue();
        }
    }

    private void setColorSpace(String name, COSDictionary resources) {
        List<COSBase> space = Cos.items(Cos.dictionary(resources, "ColorSpace"), name);
        state.plainColorSpace = PLAIN_COLOR_SPACES.contains(space.isEmpty() ? name : Cos.text(space.get(0)));
        state.fillColor = 0;
    }

    private void draw(COSDictionary object, COSDictionary resources) throws IOException {
        if (Cos.text(object, "Subtype").equals("Image")) {
            drawImage();
        } else if (object instanceof COSStream form
                && openForms.size() < MAX_FORM_DEPTH
                && !openForms.contains(form)
                && !marks.isHiddenLayer(Cos.dictionary(form, "OC"))) {
            drawForm(form, resources);
        }
    }

    private void drawImage() {
        Box area = state.matrix.apply(UNIT_SQUARE);
        if (area.touches(state.clip) && Math.min(area.width(), area.height()) <= Rules.MAX_THICKNESS) {
            // Some programs draw each rule as a picture.
            Canvas.add(canvas.strokes, area);
        } else if (area.touches(state.clip) && area.touches(canvas.page)) {
            Canvas.add(canvas.images, area.intersection(state.clip).intersection(canvas.page));
            canvas.addBackground(area);
        }
    }

    private void drawForm(COSStream form, COSDictionary resources) throws IOException {
        GraphicsState outside = state;
        state = state.copy();
        // The transparency that a form is drawn with applies on top of any that it sets itself.
        state.mayShowThrough |= state.fillAlpha < 1 || state.masked;
        state.matrix = Transform.of(Cos.numbers(form, "Matrix")).then(state.matrix);
        Cos.rectangle(form, "BBox").ifPresent(box -> state.clip = state.clip.intersection(state.matrix.apply(box)));
        if (pictureForms.contains(form)) {
            canvas.addBackground(state.clip);
        } else {
            byte[] content = unpackedForms.computeIfAbsent(form, stream -> new Streams(budget).unpack(List.of(stream)));
            int glyphs = canvas.glyphCount();
            int curves = canvas.curves.size();
            openForms.add(form);
            run(content, form.containsKey(COSName.RESOURCES) ? Cos.dictionary(form, "Resources") : resources);
            openForms.remove(openForms.size() - 1);
            if (content.length > MAX_SHAPES_FORM_BYTES
                    && canvas.glyphCount() == glyphs
                    && canvas.curves.size() > curves) {
                pictureForms.add(form);
            }
        }
        state = outside;
    }
}
