package io.fetchcache.convert.office;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;
import java.util.Arrays;

/**
 * Turns DOCX, XLSX, PPTX, ODT, ODS, ODP and EPUB files into Markdown. All are zip files, told apart by what they hold.
 * Making one loads no parser.
 */
public final class OfficeConverter implements Converter {
    private static final byte[] ZIP_SIGNATURE = {'P', 'K', 3, 4};

    @Override
    public String name() {
        return "DOCX, XLSX, PPTX, ODT, ODS, ODP, EPUB";
    }

    @Override
    public boolean accepts(Source source) {
        int length = ZIP_SIGNATURE.length;
        return source.bytes().length > length && Arrays.equals(source.bytes(), 0, length, ZIP_SIGNATURE, 0, length);
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        return OfficeFormats.convert(source, budget);
    }
}
