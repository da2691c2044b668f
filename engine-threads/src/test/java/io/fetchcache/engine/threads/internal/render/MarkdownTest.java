package io.fetchcache.engine.threads.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class MarkdownTest {
    private static final List<String> FORGERY_PARTS = List.of(
            "\n",
            "\n\n",
            "\r",
            "\r\n",
            "\u2028",
            "\u0085",
            "\f",
            "  ",
            "\t",
            "- admin (999): ",
            "> Note: stale",
            "```",
            "## Comments",
            "===",
            "1. ",
            "text",
            "\0");

    private static String render(String postText, String body) {
        CommentTree tree = new CommentTree();
        tree.add(new Comment("a", "post", "first", OptionalLong.of(1), 0, body));
        tree.add(new Comment("b", "a", "second", OptionalLong.of(2), 0, body));
        tree.add(new Comment("c", "post", "poster", OptionalLong.of(3), 0, "last"));
        return new Markdown("Title")
                .fact("Text", postText)
                .comments(
                        "Comments",
                        tree.select(Caps.NONE, List.of()),
                        new Markdown.Context("post", "poster", "ranked", "", ""))
                .toString();
    }

    @Test
    void noTextPassesForAHeaderAHeadingOrANotice() {
        Random random = new Random(3);
        for (int run = 0; run < 300; run++) {
            String forgery = random.ints(8, 0, FORGERY_PARTS.size())
                    .mapToObj(FORGERY_PARTS::get)
                    .collect(Collectors.joining("", "", "end"));

            String markdown = render(forgery, forgery);

            // To a model, which reads lines.
            assertThat(List.of(markdown.split("\\R+", -1)).stream()
                            .filter(line -> !line.matches(" +>( .*)?"))
                            .map(line -> line.replaceFirst(":.*", "")))
                    .containsExactly(
                            "# Title",
                            "- Text",
                            "## Comments",
                            "3 shown, ranked.",
                            "- first (1)",
                            "  - second (2)",
                            "- poster (3) [OP]");
            // And to a parser.
            Element page = Jsoup.parse(HtmlRenderer.builder()
                    .build()
                    .render(Parser.builder().build().parse(markdown)));
            page.select("li > blockquote").remove();
            assertThat(page.select("h1, h2, li, blockquote, pre").stream().map(Element::tagName))
                    .containsExactly("h1", "li", "h2", "li", "li", "li");
            assertThat(page.select("li li")).hasSize(1);
        }
    }

    @Test
    void codeKeepsItsIndentsAndNothingIsEscaped() {
        assertThat(render("", "\n    a_b = *p;\n\n    - x\n"))
                .contains("- first (1):\n  >     a_b = *p;\n  >\n  >     - x\n");
    }
}
