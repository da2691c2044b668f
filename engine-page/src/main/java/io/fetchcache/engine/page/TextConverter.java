package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.InvisibleCharacters;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.Format;
import java.util.Optional;

/** Returns JSON, plain text, Markdown, CSV, source code and XML unchanged, since they are best read as they are. */
final class TextConverter implements Converter {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public boolean accepts(Source source) {
        return ContentSniffer.syntax(source) != ContentSniffer.Syntax.BINARY;
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        ContentSniffer.Syntax syntax = ContentSniffer.syntax(source);
        Format format = syntax == ContentSniffer.Syntax.JSON ? Format.JSON : Format.MARKDOWN;
        String text = syntax == ContentSniffer.Syntax.FEED
                ? TextDecoder.decodeXml(source, budget)
                : TextDecoder.decode(source, budget);
        return new Conversion(
                InvisibleCharacters.strip(text), format, DocumentProperties.NONE, Anchors.NONE, Optional.empty());
    }
}
