package io.fetchcache.engine.threads.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommentTreeTest {
    private final CommentTree tree = new CommentTree();

    private void add(String id, String parent, String body) {
        tree.add(new Comment(id, parent, "someone", OptionalLong.empty(), 0, body));
    }

    private static List<String> ids(Selection selection) {
        return selection.rows().stream().map(row -> row.comment().id()).toList();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            9, 9, 9, a a1 a11 a2 b b1 c, ''
            2, 9, 9, a a1 a11 a2 b b1,   max_top_level=2
            9, 3, 9, a a1 a2 b b1 c,     max_per_subtree=3
            9, 9, 4, a a1 b c,           max_comments=4
            2, 2, 4, a a1 b b1,          max_top_level=2 max_per_subtree=2
            """)
    void capsKeepTheShallowestInReadingOrder(int topLevel, int perSubtree, int total, String kept, String reached) {
        // Replies come before their parents, as they may when batches cut across a branch.
        for (String id : List.of("a11", "a1", "a2", "b1", "a", "b", "c", "a1")) {
            add(id, id.substring(0, id.length() - 1), "text");
        }

        Selection selection = tree.select(new Caps(topLevel, perSubtree, total), List.of());

        assertThat(String.join(" ", ids(selection))).isEqualTo(kept);
        assertThat(String.join(" ", selection.capsReached())).isEqualTo(reached);
        assertThat(selection.available()).isEqualTo(7);
    }

    @Test
    void aDeletedCommentStaysOnlyToHoldReplies() {
        add("bare", "post", "");
        add("bare1", "bare", "");
        add("parent", "post", "");
        add("reply", "parent", "text");
        add("collapsed", "post", "");

        assertThat(ids(tree.select(Caps.NONE, List.of(new Gap("collapsed", 2, List.of("x"))))))
                .containsExactly("parent", "reply", "collapsed");
    }

    @Test
    void everyCommentIsShownAfterItsParentOrCountedAsCut() {
        Random random = new Random(7);
        for (int i = 0; i < 300; i++) {
            add("c" + i, "c" + (random.nextInt(i + 20) - 20), "text");
        }
        for (int run = 0; run < 50; run++) {
            Caps caps = new Caps(Integer.MAX_VALUE, 1 + random.nextInt(20), 100 + random.nextInt(200));

            Selection selection = tree.select(caps, List.of());

            List<String> path = new ArrayList<>();
            for (Selection.Row row : selection.rows()) {
                path.subList(row.depth(), path.size()).clear();
                if (row.depth() > 0) {
                    assertThat(path).endsWith(row.comment().parentId());
                }
                path.add(row.comment().id());
            }
            assertThat(selection.rows().stream()
                            .mapToInt(row -> 1 + row.hiddenReplies())
                            .sum())
                    .isEqualTo(300);
        }
    }
}
