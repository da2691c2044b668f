package io.fetchcache.bench.extraction;

import static io.fetchcache.bench.Corpus.unzip;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** A page of a set: a folder with {@code pages/<id>.html.gz} and {@code truth.json.gz}, which has their main text. */
record LabelledPage(Path set, String id, String url, String type, String mainText) {
    static List<LabelledPage> readSet(Path set) {
        return JsonMapper.shared().readTree(unzip(set.resolve("truth.json.gz"))).properties().stream()
                .map(entry -> new LabelledPage(
                        set,
                        entry.getKey(),
                        entry.getValue().path("url").asString(""),
                        entry.getValue().path("type").asString(""),
                        entry.getValue().path("text").asString("")))
                .sorted(Comparator.comparing(LabelledPage::id))
                .toList();
    }

    String html() {
        return unzip(set.resolve("pages").resolve(id + ".html.gz"));
    }

    void save(String markdown, Path folder) throws IOException {
        Files.write(Files.createDirectories(folder).resolve(id + ".md"), markdown.getBytes(UTF_8));
    }

    /** A third of every set is never trained or tuned on, so that its score says how unseen pages fare. */
    boolean isHeldOut() {
        try {
            return Byte.toUnsignedInt(MessageDigest.getInstance("SHA-256").digest(id.getBytes(UTF_8))[0]) % 3 == 0;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    /** Pages of one site share a fold, or cross-validation would reward knowing the site. */
    int fold(int folds) {
        String[] parts = url.split("/", -1);
        return Math.floorMod((parts.length > 2 ? parts[2] : id).hashCode(), folds);
    }
}
