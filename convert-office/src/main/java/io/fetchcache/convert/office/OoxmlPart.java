package io.fetchcache.convert.office;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One file inside a DOCX, XLSX or PPTX, with its relationships: the links to other parts and to the web. */
final class OoxmlPart {
    private final Archive archive;
    private final String path;
    private final Map<String, XmlElement> relationships = new LinkedHashMap<>();

    /** @param path empty for the package as a whole */
    OoxmlPart(Archive archive, String path) {
        this.archive = archive;
        this.path = path;
        String list = Archive.resolve(path, "_rels/" + path.substring(path.lastIndexOf('/') + 1) + ".rels");
        archive.xml(list).children("Relationship").forEach(entry -> relationships.put(entry.attr("Id"), entry));
    }

    String path() {
        return path;
    }

    XmlElement xml() {
        return xml(element -> false);
    }

    /** See {@link Archive#xml(String, Predicate)}. */
    XmlElement xml(Predicate<XmlElement> consumer) {
        return archive.xml(path, consumer);
    }

    /** Gives each child of {@code parent} to {@code reader} as it is parsed, so that only one is in memory at a time. */
    void forEachChildOf(String parent, Consumer<XmlElement> reader) {
        xml(element -> {
            if (element.isChildOf(parent)) {
                reader.accept(element);
            }
            return element.isChildOf(parent);
        });
    }

    /** The address that a relationship names, or an empty string. */
    String target(String id) {
        return relationships.getOrDefault(id, XmlElement.EMPTY).attr("Target");
    }

    OoxmlPart part(String id) {
        return new OoxmlPart(archive, Archive.resolve(path, target(id)));
    }

    /** The first related part whose type ends in {@code type}, such as {@code styles}. */
    Optional<OoxmlPart> related(String type) {
        return relationships.values().stream()
                .filter(entry -> entry.attr("Type").endsWith("/" + type))
                .findFirst()
                .map(entry -> part(entry.attr("Id")));
    }

    XmlElement relatedXml(String type) {
        return related(type).map(OoxmlPart::xml).orElse(XmlElement.EMPTY);
    }
}
