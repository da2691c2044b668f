package io.fetchcache.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A page of a set: a folder with {@code pages/<id>.html.gz}, and {@code truth.json.gz} with a label for each id.
 * docs/contributing/selection.md describes the labels.
 */
public record LabelledPage(Path set, String id, JsonNode label) {
    /** How a label says what the content is. */
    public enum Style {
        /** The whole main {@code text}. */
        TEXT,
        /** Every block to {@code keep} on a manual's page, and blocks to {@code drop}. */
        MANUAL,
        /** A few snippets to {@code keep} and to {@code drop}. */
        SNIPPETS
    }

    public static List<LabelledPage> readSet(Path set) {
        return JsonMapper.shared().readTree(Corpus.unzip(set.resolve("truth.json.gz"))).properties().stream()
                .map(entry -> new LabelledPage(set, entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(LabelledPage::id))
                .toList();
    }

    public Style style() {
        return label.has("text") ? Style.TEXT : label.has("site") ? Style.MANUAL : Style.SNIPPETS;
    }

    /** A field of the label, or nothing. */
    public String string(String field) {
        return label.path(field).asString("");
    }

    public List<String> strings(String field) {
        return label.path(field).valueStream().map(JsonNode::asString).toList();
    }

    public String url() {
        return string("url");
    }

    /** Pages that are labelled with snippets are in their own encodings, and the others in UTF-8. */
    public Document parse() {
        Path file = set.resolve("pages").resolve(id + ".html.gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return Jsoup.parse(in, style() == Style.SNIPPETS ? null : UTF_8.name(), url());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
    }

    /** The page's source, if it is in UTF-8. */
    public String html() {
        return Corpus.unzip(set.resolve("pages").resolve(id + ".html.gz"));
    }

    public void save(String markdown, Path folder) throws IOException {
        Files.write(Files.createDirectories(folder).resolve(id + ".md"), markdown.getBytes(UTF_8));
    }

    /** The manual's name, the host, or failing both the id. */
    public String site() {
        String[] parts = url().split("/", -1);
        return label.path("site").asString(parts.length > 2 ? parts[2] : id);
    }

    /** About a third of every set is never trained or tuned on, so that its score says how unseen pages fare. */
    public boolean isHeldOut() {
        String key = style() == Style.TEXT ? id : site();
        return label.path("heldOut").asBoolean(Byte.toUnsignedInt(sha256(key)[0]) % 3 == 0);
    }

    /** Pages of one site share a fold, or cross-validation would reward knowing the site. */
    public int fold(int folds) {
        return Math.floorMod(site().hashCode(), folds);
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
