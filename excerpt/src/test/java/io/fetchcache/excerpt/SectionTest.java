package io.fetchcache.excerpt;

import static io.fetchcache.excerpt.Documents.cut;
import static io.fetchcache.excerpt.Documents.document;
import static io.fetchcache.excerpt.Documents.filler;
import static io.fetchcache.excerpt.Documents.section;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SectionTest {
    private static final Document MANUAL = document("""
            # Tides 🌊

            ## ⟨setup⟩2.1 Setting up

            Unpack it.

            ### On Linux

            Run the script.

            ```sh
            # not a heading

            ./setup
            ```

            ### Note

            Mind the permissions.

            ## Options

            ⟨opt-f⟩**-f**

            **--force**

            Overwrites files.

            **`-q`
            `--quiet=yes`**

            Says less.

            ⟨tides.height⟩**`tides.height(hour)`**

            Gives the height.

            **hour**

            From 0 to 23.

            ⟨größe⟩**size**

            In metres.

            ## Ports

            | port | range |
            | --- | --- |
            | Hull | 6.9 |
            ⟨row⟩| Dover | 5.9 |

            - ⟨c1⟩ada (3): First.
              - bob (1): A reply.
            - cy (2): Second.

            ## Other

            ### On Linux

            Nothing to do.
            """);

    @ParameterizedTest
    @ValueSource(strings = {"setup", "#setup", "2.1 Setting up", "setting UP", "## 2.1 Setting up", "21-setting-up"})
    void aHeadingGivesAllThatIsUnderItUnderItsPath(String name) {
        assertThat(section(MANUAL, name))
                .startsWith("[Tides 🌊 > 2.1 Setting up | start_char=11]\n## 2.1 Setting up\n")
                .contains("./setup", "Mind the permissions.\n\n[End of this section.")
                .doesNotContain("Options");
    }

    @Test
    void aCalloutOrACommentInCodeDoesNotEndASection() {
        assertThat(section(MANUAL, "On Linux"))
                .contains("./setup", "Mind the permissions.", "Other sections of this name");
    }

    @Test
    void aPathChoosesAmongHeadingsOfOneName() {
        assertThat(section(MANUAL, "Other > On Linux"))
                .contains("Nothing to do.")
                .doesNotContain("Run the script.");
    }

    @Test
    void aTermGivesItsDefinition() {
        assertThat(section(MANUAL, "opt-f"))
                .contains("**--force**", "Overwrites files.")
                .doesNotContain("Says less");
        assertThat(section(MANUAL, "--quiet")).contains("Options > -q, --quiet=yes | ", "Says less.");
        assertThat(section(MANUAL, "height"))
                .contains("Gives the height.", "From 0 to 23.")
                .doesNotContain("metres");
        assertThat(section(MANUAL, "gr%C3%B6%C3%9Fe")).contains("In metres.").doesNotContain("Ports");
    }

    @Test
    void aBadgeAboveAHeadingBelongsToIt() {
        Document reference = document(
                "## take\n\nTakes.\n\n⟨skip⟩**1.0 · [source](/src)**\n\n## skip\n\nSkips.\n\n**[source](/src)**\n\n## zip\n\nZips.");

        assertThat(section(reference, "skip"))
                .startsWith("[skip | start_char=17]\n**1.0")
                .contains("Skips.\n\n[End");
    }

    @Test
    void aTableOfContentsIsNotTakenForTheSection() {
        assertThat(section(document("**Ports**\n\n**Ships**\n\n## Ports\n\nHull.\n\n## Ships\n\nNone."), "Ships"))
                .contains("None.")
                .doesNotContain("Hull.", "Other sections");
    }

    @ParameterizedTest
    @ValueSource(strings = {"usage-1", "tag", "braces"})
    void aMarkdownFileIsReadByTheAnchorsThatItsLinksUse(String name) {
        Document readme = document(
                "## Usage\n\nFirst.\n\n<a name=\"tag\"></a>\n\n## Usage\n\nSecond.\n\n## More {#braces}\n\nSecond.");

        assertThat(section(readme, name)).contains("Second.").doesNotContain("First.");
    }

    @Test
    void aRowComesWithItsHeaderAndAListItemWithItsChildren() {
        assertThat(section(MANUAL, "row")).contains("| port | range |\n| --- | --- |\n| Dover | 5.9 |\n\n[End");
        assertThat(section(MANUAL, "c1")).contains("First.", "A reply.").doesNotContain("Second.");
    }

    @Test
    void anUnknownSectionIsAnsweredWithTheNearestHeadings() {
        Document reply = cut(MANUAL, TextSelection.ALL.withSection("Opshons"));

        assertThat(reply.metadata()).containsEntry(Metadata.EXCERPT, "no_match");
        assertThat(reply.text().toString())
                .startsWith("[There is no section \"Opshons\".")
                .contains("]\n\n- Options (start_char=");
    }

    @Test
    void pagesEndWhereTheNextBegins() {
        Document pdf =
                document("⟨page=1⟩One.\n\n⟨page=2⟩Two.\n\n# Big\n\nStill two.\n\n⟨page=3⟩Three.\n\n⟨page=4⟩Four.");

        assertThat(section(pdf, "page=2"))
                .startsWith("[page=2 | start_char=6]\nTwo.")
                .contains("Still two.")
                .doesNotContain("Three");
        assertThat(section(pdf, "page 2-3")).contains("Two.", "Three.").doesNotContain("One", "Four");
        assertThat(section(pdf, "p. 2")).isEqualTo(section(pdf, "page=2"));
        assertThat(section(pdf, "page=9")).contains("The last is page=4.");
    }

    @Test
    void linesAreCountedFromTheFirstAndKeepTheirFence() {
        Document file = document("# a.py\n\n```python\n⟨L1⟩one\ntwo\n\nfour\nfive\n```\n");

        assertThat(section(file, "L2-L4")).contains("]\n```python\ntwo\n\nfour\n```\n\n[End");
        assertThat(section(file, "L5C1-L99C2")).contains("]\n```python\nfive\n```\n\n[End");
        assertThat(section(document("```\n⟨file-a-L1⟩one\n```\n\n```\n⟨file-b-L1⟩uno\ndos\ntres\n```"), "file-b-L2-L3"))
                .contains("]\n```\ndos\ntres\n```");
        assertThat(section(file, "L6")).startsWith("[There is no section");
        assertThat(section(document("one\ntwo\nthree"), "L2")).contains("]\ntwo\n\n[End");
    }

    @Test
    void aLongSectionIsReadInPartsThatLeaveNothingOut() {
        Document document = document("# A\n\nBefore.\n\n# B\n\n" + filler(40) + "# C\n\nAfter.");
        StringBuilder read = new StringBuilder();
        for (String start = "0"; start != null; ) {
            Document part = cut(
                    document, TextSelection.ALL.withSection("B").withWindow(new Window(Integer.parseInt(start), 900)));
            assertThat(part.text().length()).isLessThanOrEqualTo(900);
            read.append(part.text());
            start = part.metadata().get(Metadata.NEXT_START_CHAR);
        }

        assertThat(read).containsSubsequence(filler(40).split("\n\n", -1)).doesNotContain("Before.", "After.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1", "2.1.", "§2.1", "§ 2.1", "Section 2.1", "section-2.1", "Ending", "Appendix A", "2"})
    void aHeadingIsFoundByItsNumberAloneOrWithoutIt(String name) {
        Document document = document("""
                ## A short tour

                ⟨2⟩No.

                ## 21 Others

                No.

                ## 2 Rules

                ### 2.1. Ending.

                Yes.

                ## Appendix A: Tables

                Yes.
                """);

        assertThat(section(document, name)).contains("Yes.").doesNotContain("No.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.2.3", "v1.2.3", "Version 1.2.3", "r123"})
    void aReleaseIsFoundByItsVersionAndLabelledWithItsOwnHeading(String name) {
        Document changelog = document(
                "## May, 1.2.30\n\nNo.\n\n## April, 1.2.3-rc1\n\nNo.\n\n<a id=\"r123\"></a>\n\n## March, v1.2.3 (LTS)\n\nYes.");

        assertThat(section(changelog, name))
                .startsWith("[March, v1.2.3 (LTS) | ")
                .contains("Yes.", "and ends here")
                .doesNotContain("No.", "to read on");
    }

    @Test
    void aTitleThatTheOutlineShortenedIsFound() {
        Document document = document("## " + "Why is the tide late ".repeat(5) + "\n\nYes.\n\n## Other\n\nNo.");
        String outline = cut(document, new TextSelection(Window.WHOLE, "", "", true, true))
                .text()
                .toString();

        assertThat(section(document, outline.substring(outline.indexOf("Why"), outline.indexOf('…') + 1)))
                .contains("Yes.")
                .doesNotContain("No.");
    }

    @Test
    void anOffsetChoosesAmongHeadingsOfOneName() {
        Window second = new Window(MANUAL.text().toString().lastIndexOf("### On Linux") - 1, 0);

        assertThat(cut(MANUAL, TextSelection.ALL.withSection("On Linux").withWindow(second))
                        .text()
                        .toString())
                .startsWith("[Tides 🌊 > Other > On Linux | ");
    }

    @Test
    void evenASmallPartOfASectionSaysThatItWasCut() {
        Document part = cut(
                document("# B\n\n" + filler(9)),
                TextSelection.ALL.withSection("B").withWindow(new Window(0, 200)));

        assertThat(part.text().toString())
                .endsWith("start_char=" + part.metadata().get(Metadata.NEXT_START_CHAR) + "]");
    }

    @Test
    void anUnderlinedHeadingMayLookLikeAListItemOrAFence() {
        Document document = document("1. Scope\n********\n\nAll.\n\nAPI\n~~~\n\nSome.\n\n2. Terms\n********\n\nNone.");

        assertThat(section(document, "API")).startsWith("[1. Scope > API | ").doesNotContain("None.");
    }

    @Test
    void plainTextHasHeadingsToo() {
        assertThat(section(
                        document(
                                "1.  Scope\r\n\r\n   All.\r\n\r\n1.1.  Ports\r\n\r\n   Some.\r\n\r\n2.  Terms\r\n\r\n   None.\r\n"),
                        "Scope"))
                .contains("All.", "Some.")
                .doesNotContain("None.");
        assertThat(section(document("Scope\n*****\n\nAll.\n\nPorts\n=====\n\nSome.\n\nTerms\n*****\n\nNone."), "Scope"))
                .contains("All.", "Some.")
                .doesNotContain("None.");
    }
}
