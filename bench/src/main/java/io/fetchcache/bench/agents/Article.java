package io.fetchcache.bench.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A page of prose whose Markdown is known. Every paragraph names its page and edition, so no window passes for another.
 *
 * @param size about how many bytes of text it has
 */
public record Article(String name, int edition, int size, Script script) {
    private static final int PARAGRAPH_BYTES = 500;
    private static final int PARAGRAPHS_TO_DRAW_FROM = 2048;

    /** The letters that it is written in. */
    public enum Script {
        ASCII(
                "the tide rises twice a day because moon and sun pull on water while earth turns under it so harbours"
                        + " publish tables which sailors read before they leave, and \"spring\" currents run faster near capes"),
        WIDE("die Flut steigt täglich zweimal, прилив приходит дважды в сутки потому что 潮は一日に二度 満ちる 月と太陽が"
                + " 海水を引く η παλίρροια έρχεται δύο φορές \"marée\" près des côtes où les courants sont forts");

        @SuppressWarnings("ImmutableEnumChecker") // Stream.toList() is immutable.
        private final List<String> paragraphs;

        Script(String vocabulary) {
            String[] words = vocabulary.split(" ", -1);
            Random random = new Random(1);
            paragraphs = Stream.generate(() -> paragraph(words, random))
                    .limit(PARAGRAPHS_TO_DRAW_FROM)
                    .toList();
        }

        private static String paragraph(String[] words, Random random) {
            StringBuilder text = new StringBuilder();
            for (int bytes = 40; bytes < PARAGRAPH_BYTES; ) {
                String word = words[random.nextInt(words.length)];
                text.append(' ').append(word);
                bytes += 1 + word.getBytes(UTF_8).length;
            }
            return text.append('.').toString();
        }
    }

    public Article(String name, int edition, int size) {
        this(name, edition, size, Script.ASCII);
    }

    public String markdown() {
        return paragraphs().collect(Collectors.joining("\n\n"));
    }

    /** Whether {@code result} is exactly this article, or its window from {@code start} to where the result says. */
    public boolean isIn(Result result, int start) {
        String whole = markdown();
        String next = result.field("next_start_char");
        int end = next.isEmpty() ? whole.length() : Integer.parseInt(next);
        return start <= end && end <= whole.length() && result.text().equals(whole.substring(start, end));
    }

    /** Sends it as HTML, a paragraph at a time, and returns the bytes sent. */
    public long sendTo(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream out = new BufferedOutputStream(exchange.getResponseBody(), 1 << 16)) {
            long sent = write("<!doctype html><html><body><article>", out);
            for (Iterator<String> each = paragraphs().iterator(); each.hasNext(); ) {
                sent += write("<p>" + each.next() + "</p>\n", out);
            }
            return sent + write("</article></body></html>", out);
        }
    }

    private Stream<String> paragraphs() {
        Random random = new Random(31L * name.hashCode() + edition);
        return IntStream.rangeClosed(0, size / PARAGRAPH_BYTES)
                .mapToObj(number -> "Page " + name + ", edition " + edition + ", part " + number + ":"
                        + script.paragraphs.get(random.nextInt(PARAGRAPHS_TO_DRAW_FROM)));
    }

    private static int write(String html, OutputStream out) throws IOException {
        byte[] bytes = html.getBytes(UTF_8);
        out.write(bytes);
        return bytes.length;
    }
}
