package io.fetchcache.convert.office;

import java.util.List;
import java.util.stream.Collectors;

/** Writes a Word or PowerPoint formula as TeX. Its bare text would turn one half into 12. */
final class OfficeMath {
    private OfficeMath() {}

    static String tex(XmlElement math) {
        XmlElement properties = math.child(math.name() + "Pr");
        return switch (math.name()) {
            case "t" -> math.text();
            case "del" -> "";
            case "f" -> "\\frac" + group(math, "num") + group(math, "den");
            case "sSup", "sSub", "sSubSup" -> group(math, "e") + scripts(math);
            case "sPre" -> "{}" + scripts(math) + group(math, "e");
            case "rad" -> "\\sqrt" + wrap("[", tex(math.child("deg")), "]") + group(math, "e");
            case "nary" -> symbol(properties, "chr", "∫") + scripts(math) + group(math, "e");
            case "limLow" -> group(math, "e") + "_" + group(math, "lim");
            case "limUpp" -> group(math, "e") + "^" + group(math, "lim");
            case "func" -> tex(math.child("fName")) + " " + tex(math.child("e"));
            case "bar" -> "\\overline" + group(math, "e");
            case "acc" -> tex(math.child("e")) + symbol(properties, "chr", "\u0302");
            case "d" ->
                symbol(properties, "begChr", "(")
                        + join(math.children("e"), symbol(properties, "sepChr", "|"))
                        + symbol(properties, "endChr", ")");
            case "m" -> "\\begin{matrix}" + join(math.children("mr"), " \\\\ ") + "\\end{matrix}";
            case "mr" -> join(math.children("e"), " & ");
            case "eqArr" -> join(math.children("e"), " \\\\ ");
            default -> join(math.children(), "");
        };
    }

    private static String scripts(XmlElement math) {
        return wrap("_{", tex(math.child("sub")), "}") + wrap("^{", tex(math.child("sup")), "}");
    }

    private static String group(XmlElement math, String part) {
        return "{" + tex(math.child(part)) + "}";
    }

    private static String wrap(String before, String tex, String after) {
        return tex.isEmpty() ? "" : before + tex + after;
    }

    private static String symbol(XmlElement properties, String name, String otherwise) {
        XmlElement stated = properties.child(name);
        return stated.exists() ? stated.attr("val").replaceAll("[{}]", "\\\\$0") : otherwise;
    }

    private static String join(List<XmlElement> parts, String separator) {
        return parts.stream().map(OfficeMath::tex).collect(Collectors.joining(separator));
    }
}
