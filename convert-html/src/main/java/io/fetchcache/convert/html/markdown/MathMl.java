package io.fetchcache.convert.html.markdown;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** Turns MathML into TeX, for formulas that do not carry their source. */
final class MathMl {
    /** No real formula nests this deep. Below it only the text is kept, which bounds the recursion. */
    private static final int DEEPEST = 40;

    private static final Map<String, String> ACCENTS =
            Map.of("^", "\\hat", "ˆ", "\\hat", "¯", "\\bar", "‾", "\\bar", "→", "\\vec", "~", "\\tilde", "˙", "\\dot");

    private MathMl() {}

    static String tex(Element math) {
        Element semantics = math.firstElementChild();
        for (Element note : semantics == null ? List.<Element>of() : semantics.children()) {
            if (note.nameIs("annotation") && note.attr("encoding").matches("(?i)application/x-tex|(la)?tex")) {
                return note.wholeText();
            }
        }
        return math.attr("alttext").isBlank() ? convert(math, 0) : math.attr("alttext");
    }

    private static String convert(Element element, int depth) {
        if (element.normalName().startsWith("annotation") || element.nameIs("mphantom")) {
            return "";
        }
        if (depth == DEEPEST || element.childrenSize() == 0) {
            return token(element);
        }
        List<String> parts = element.children().stream()
                .map(child -> convert(child, depth + 1))
                .toList();
        String first = parts.get(0);
        String second = parts.size() > 1 ? parts.get(1) : "";
        String third = parts.size() > 2 ? parts.get(2) : "";
        return switch (element.normalName()) {
            case "msup" -> group(first) + "^" + group(second);
            case "msub", "munder" -> group(first) + "_" + group(second);
            case "msubsup", "munderover" -> group(first) + "_" + group(second) + "^" + group(third);
            case "mover" -> ACCENTS.getOrDefault(second, "\\overset{" + second + "}") + "{" + first + "}";
            case "mfrac" ->
                element.attr("linethickness").matches("0[a-z]*")
                        ? "{" + first + " \\atop " + second + "}"
                        : "\\frac{" + first + "}{" + second + "}";
            case "msqrt" -> "\\sqrt{" + row(parts) + "}";
            case "mroot" -> "\\sqrt[" + second + "]{" + first + "}";
            case "mfenced" -> fence(element, "open", "(") + String.join(",", parts) + fence(element, "close", ")");
            case "mtable" -> "\\begin{matrix}" + String.join(" \\\\ ", parts) + "\\end{matrix}";
            case "mtr", "mlabeledtr" -> String.join(" & ", parts);
            case "mmultiscripts" -> parts.stream().map(part -> "{" + part + "}").collect(Collectors.joining());
            default -> row(parts);
        };
    }

    /** A space keeps a script or a number from running into the digits after it. */
    private static String row(List<String> parts) {
        StringBuilder row = new StringBuilder();
        for (String part : parts) {
            boolean runsOn = !part.isEmpty()
                    && row.length() > 0
                    && Character.isDigit(row.charAt(row.length() - 1))
                    && Character.isDigit(part.charAt(0));
            row.append(runsOn ? " " : "").append(part);
        }
        return row.toString();
    }

    private static String token(Element element) {
        // U+2061 to U+2064 are the invisible operators, such as the times in 2x.
        String text = element.text().replaceAll("[\\u2061-\\u2064]", "").replaceAll("[{}%#&$_]", "\\\\$0");
        if (element.nameIs("mtext") && !text.isEmpty()) {
            return "\\text{" + text + "}";
        }
        return element.nameIs("mi") && text.length() > 2 ? "\\mathrm{" + text + "}" : text;
    }

    private static String group(String tex) {
        return tex.length() == 1 ? tex : "{" + tex + "}";
    }

    private static String fence(Element element, String side, String otherwise) {
        return element.hasAttr(side) ? element.attr(side).replaceAll("[{}]", "\\\\$0") : otherwise;
    }
}
