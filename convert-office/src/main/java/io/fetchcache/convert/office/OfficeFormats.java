package io.fetchcache.convert.office;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Opens a zip file, and hands it to the reader for its format. */
final class OfficeFormats {
    private OfficeFormats() {}

    static Conversion convert(Source source, ConversionBudget budget) {
        try (Archive archive = new Archive(source.bytes(), budget)) {
            Conversion conversion = archive.has(EpubReader.CONTAINER)
                    ? new EpubReader(archive, budget).read()
                    : read(archive, new Output(budget, source.raw()));
            if (conversion.text().isBlank()) {
                throw new FetchException(Reason.THIN_CONTENT, "The file holds no visible text. Use another source.");
            }
            return conversion;
        } catch (IOException | UncheckedIOException e) {
            throw new FetchException(
                    Reason.ERROR, "The file is a damaged or incomplete zip. Look for another copy.", e);
        }
    }

    private static Conversion read(Archive archive, Output output) {
        if (archive.has(OpenDocumentReader.CONTENT)) {
            new OpenDocumentReader(archive, output).read();
            return output.toMarkdown().withProperties(OfficeProperties.of(archive.xml("meta.xml")));
        }
        OoxmlPart root = new OoxmlPart(archive, "");
        OoxmlPart main = root.related("officeDocument").orElseThrow(OfficeFormats::unsupported);
        if (!main.path().endsWith(".xml")) {
            throw unsupported();
        } else if (main.related("worksheet").isPresent()) {
            new XlsxReader(main, output).read();
        } else if (main.related("slide").isPresent()) {
            PptxReader.read(main, output);
        } else {
            new DocxReader(main, output).read();
        }
        return output.toMarkdown().withProperties(OfficeProperties.of(root.relatedXml("core-properties")));
    }

    private static FetchException unsupported() {
        return new FetchException(
                Reason.ERROR,
                "The content is of type \"application/zip\", and holds no Word, Excel, PowerPoint, OpenDocument or EPUB"
                        + " document. Look for the file that you need on its own.");
    }
}
