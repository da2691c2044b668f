package io.fetchcache.app.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.transport.JsonOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where and how documents are written.
 *
 * @param directory takes one file for each document; without it, documents go to {@code stdout}
 * @param json whether to write each as one line of JSON with its metadata
 */
public record Output(
        OutputStream stdout, @Nullable Path directory, boolean json, TextSelection selection, Excerpts excerpts) {

    /** Writes a document to standard output, under a line that names it if it is one of several. */
    void print(ListedUrl target, Document document, boolean oneOfSeveral) throws IOException {
        boolean headed = oneOfSeveral && !json;
        stdout.write((headed ? "==> " + target.shownUrl() + " <==\n" : "").getBytes(UTF_8));
        write(document, stdout);
        stdout.write((headed ? "\n" : "").getBytes(UTF_8));
    }

    /** Writes a document's file whole or not at all, and says on standard output which URL it holds. */
    void save(ListedUrl target, Document document, Path folder) throws IOException {
        Path file = folder.resolve(target.fileStem() + "." + extension(document));
        Path partial = folder.resolve(
                "." + file.getFileName() + "." + ProcessHandle.current().pid());
        try {
            try (OutputStream out = Files.newOutputStream(partial)) {
                write(document, out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
        stdout.write((file + "\t" + target.shownUrl() + "\n").getBytes(UTF_8));
    }

    private void write(Document document, OutputStream out) throws IOException {
        WritableByteChannel channel = Channels.newChannel(out);
        for (ByteBuffer part :
                json ? new JsonOutput().document("", document).raw("\n").buffers() : text(document)) {
            // A write to a pipe ends early when the process is suspended, as it is with a pager's Ctrl-Z.
            while (part.hasRemaining()) {
                channel.write(part);
            }
        }
    }

    private static List<ByteBuffer> text(Document document) {
        ByteBuffer text = document.text().utf8();
        boolean endsLine = !text.hasRemaining() || text.get(text.limit() - 1) == '\n';
        // Parts get nothing added, so that they join to the whole.
        boolean cut = Boolean.parseBoolean(document.metadata().get(Metadata.TRUNCATED));
        return List.of(UTF_8.encode(document.preamble()), text, UTF_8.encode(endsLine || cut ? "" : "\n"));
    }

    private String extension(Document document) {
        if (json) {
            return "json";
        }
        return document.isMarkdown() ? "md" : String.valueOf(document.metadata().get(Metadata.CONTENT_TYPE));
    }
}
