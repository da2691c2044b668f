package io.fetchcache.convert;

import io.fetchcache.domain.FetchException;

/**
 * Turns one kind of document into Markdown. It does no I/O, and one instance serves many threads.
 *
 * <p>Making one and calling {@link #accepts} must be cheap, so load a large parser in {@link #convert} alone.
 */
public interface Converter {

    /** What it reads, as a message would list it, such as {@code PDF}. */
    String name();

    /** Whether {@code source} is of this converter's kind. Servers often mislabel files, so look at the bytes too. */
    boolean accepts(Source source);

    /**
     * Converts an accepted source. It runs on a thread for conversions, and may take seconds.
     *
     * @param budget to be told of memory as it is taken and of progress as it is made, so that it can stop the work
     * @throws FetchException if the document is damaged, is empty or is past a limit
     */
    Conversion convert(Source source, ConversionBudget budget);
}
