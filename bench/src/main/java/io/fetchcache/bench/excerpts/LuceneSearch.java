package io.fetchcache.bench.excerpts;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/** The peer for timing: a Lucene index in memory, with English stemming and BM25 over passages of 700 characters. */
final class LuceneSearch {
    private static final int PASSAGE_CHARS = 700;
    private static final Analyzer ANALYZER = new EnglishAnalyzer();

    private final List<String> passages = new ArrayList<>();
    private final IndexSearcher searcher;

    LuceneSearch(String text) throws IOException {
        ByteBuffersDirectory directory = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(ANALYZER))) {
            for (int at = 0; at < text.length(); at += PASSAGE_CHARS) {
                String passage = text.substring(at, Math.min(text.length(), at + PASSAGE_CHARS));
                passages.add(passage);
                writer.addDocument(List.of(new TextField("text", passage, Field.Store.NO)));
            }
        }
        searcher = new IndexSearcher(DirectoryReader.open(directory));
    }

    String best(String question, int chars) throws IOException {
        Query query = new QueryBuilder(ANALYZER).createBooleanQuery("text", question);
        return query == null
                ? ""
                : Stream.of(searcher.search(query, chars / PASSAGE_CHARS).scoreDocs)
                        .map(hit -> passages.get(hit.doc))
                        .collect(Collectors.joining("\n"));
    }
}
