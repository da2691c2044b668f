package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.Fetching.claim;
import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.items;
import static io.fetchcache.engine.threads.Fetching.json;
import static io.fetchcache.engine.threads.Fetching.lineAt;
import static io.fetchcache.engine.threads.Fetching.matches;
import static io.fetchcache.engine.threads.Fetching.quoted;
import static io.fetchcache.engine.threads.Fetching.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class GitHubContentTest extends GitHubFixture {

    @ParameterizedTest
    @CsvSource(textBlock = """
            http://www.github.com/Sea/Tides.git/?tab=readme-ov-file, /sea/tides
            https://github.com/sea/tides/issues/12#issuecomment-3,   /sea/tides/issues/12
            https://github.com/sea/tides/pull/12/files?diff=split,   /sea/tides/issues/12
            https://github.com/sea/tides/pull/12/commits/ABCDEF12,   /sea/tides/commit/abcdef12
            https://github.com/sea/tides/blob/main/A%20b.md?plain=1, /sea/tides/blob/main/A%20b.md
            https://github.com/sea/tides/releases/tag/v1.0,          /sea/tides/releases/tag/v1.0
            https://github.com/sea/tides/releases?page=2,
            https://github.com/sea/tides/pull/12.diff,
            https://github.com/sea/tides/issues,
            https://github.com/sea/tides/wiki,
            https://github.com/sea/tides/blob/main/..%2F..%2Fvault%2Fcontents%2Fkey,
            https://github.com/orgs/sea,
            https://github.com/sea,
            https://me:pw@github.com/sea/tides,
            https://github.com.evil.example/sea/tides,
            """)
    void claimsEachPageInOneSpelling(String url, String canonical) {
        assertThat(claim(engine, url).map(FetchRequest::url).orElse(null))
                .isEqualTo(canonical == null ? null : "https://github.com" + canonical);
        claim(engine, url)
                .ifPresent(claimed -> assertThat(engine.claim(claimed)).contains(claimed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"markdown", "json", "toon"})
    void everyCommentOfAPagedIssueAppearsOnceAndInOrder(String format) {
        serve(API + "/issues/1", issue(250, ""));
        servePages("/issues/1/comments", 250, GitHubFixture::comment);

        Document document = fetch(engine, REPO + "/issues/1", "format=" + format);

        assertThat(String.join(",", matches(document, "says-\\d+"))).isEqualTo(items(1, 250, id -> "says-" + id));
        assertThat(document.metadata()).containsEntry("author", "ann").doesNotContainKey("partial");
        assertThat(apiPaths()).hasSize(5);
    }

    @Test
    void aCapSavesCallsAndIsStated() {
        serve(API + "/issues/1", issue(250, ""));
        servePages("/issues/1/comments", 250, GitHubFixture::comment);

        Document document = fetch(anonymous, REPO + "/issues/1", "max_comments=2", "format=json");

        assertThat(json(document).path("note").asString()).startsWith("248 more");
        assertThat(apiPaths()).hasSize(2);
    }

    @Test
    void aFailedPageMakesTheIssuePartial() {
        serve(API + "/issues/1", issue(150, ""));
        servePages("/issues/1/comments", 150, GitHubFixture::comment);
        api.serve("/repositories/7/issues/1/comments", Answer.status(502));

        Document document = fetch(engine, REPO + "/issues/1");

        assertThat(document.metadata()).containsEntry("partial", "true").containsEntry("missing_replies", "50");
        assertThat(lineAt(document, "issuecomment-100")).isEqualTo("- bob [2024-03-09 11:00 UTC]: says-100");
    }

    @Test
    void aPullRequestHasItsReviewsThreadsAndDiffUnderEitherUrl() {
        servePull();

        Document document = fetch(engine, REPO + "/pull/2");

        assertThat(apiPaths()).doesNotContain(API + "/issues/2");
        assertThat(fetch(engine, REPO + "/issues/2").text().toString())
                .isEqualTo(document.text().toString());
        assertThat(document.text().toString()).endsWith("""
                - bob [2024-03-09 11:00 UTC]: says-1

                ## Reviews

                1 shown, oldest first.

                - ghost [changes requested, 2024-03-09 12:00 UTC]: Not yet.

                ## Inline comments

                3 shown, by file and line.

                ### a.py, line 3 (outdated)

                ```diff
                +old
                ```

                - cy [2024-03-09 12:00 UTC]: says-22

                ### b.py, line 9

                ```diff
                +new
                ```

                - cy [2024-03-09 12:00 UTC]: says-21
                  - cy [2024-03-09 12:00 UTC]: says-23

                ## Files changed

                ### b.py

                Status: modified, +1 -0

                ````diff
                +```
                ````""");
        assertThat(lineAt(document, "discussion_r21")).isEqualTo("### b.py, line 9");
        assertThat(lineAt(document, "r23")).endsWith("says-23");
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "toon"})
    void aPullRequestHasTheSameCommentsInEveryFormat(String format) {
        servePull();

        Document document = fetch(engine, REPO + "/pull/2", "format=" + format);

        assertThat(matches(document, "says-\\d+|Not yet|unsent"))
                .containsExactly("says-1", "Not yet", "says-22", "says-21", "says-23");
        assertThat(document.text().toString())
                .contains("pr", "merged", "reviews", "inline_comments", "reply_to", "patch");
    }

    private void servePull() {
        serve(API + "/issues/2", issue(1, ",'pull_request':{}"));
        serve(API + "/pulls/2", issue(1, ",'review_comments':4,'merged':true"));
        servePages("/issues/2/comments", 1, GitHubFixture::comment);
        serve(API + "/pulls/2/reviews", """
                [{'id':11,'user':null,'state':'CHANGES_REQUESTED','body':'Not yet.','submitted_at':'2024-03-09T12:00:00Z'},
                 {'id':12,'state':'COMMENTED','body':''}, {'id':13,'state':'PENDING','body':'unsent'}]""");
        String inline = "{'id':%1$d,'user':{'login':'cy'},'created_at':'2024-03-09T12:00:00Z','body':'says-%1$d',%2$s}";
        serve(
                API + "/pulls/2/comments",
                "["
                        + String.join(
                                ",",
                                quoted(inline, 21, "'path':'b.py','line':9,'diff_hunk':'+new'"),
                                quoted(inline, 22, "'path':'a.py','line':null,'original_line':3,'diff_hunk':'+old'"),
                                quoted(inline, 23, "'path':'b.py','line':9,'in_reply_to_id':21"),
                                quoted(inline, 24, "'path':'b.py','line':1,'pull_request_review_id':13"))
                        + "]");
        serve(API + "/pulls/2/files", "[{'filename':'b.py','status':'modified','additions':1,'patch':'+```'}]");
    }

    @Test
    void aPublicFileCostsNoCallAndItsFirstLineIsAnchored() {
        raw.serve("/sea/tides/fix/late/tide.py", Answer.text("\uFEFFhigh = 6\nlow = 0\n"));

        Document document = fetch(engine, REPO + "/blob/fix/late/tide.py");

        assertThat(document.text().toString())
                .isEqualTo("# sea/tides: fix/late/tide.py\n\n```py\nhigh = 6\nlow = 0\n```");
        assertThat(lineAt(document, "L1")).isEqualTo("high = 6");
        assertThat(api.requests()).isEmpty();
        assertThat(raw.requests().get(0).headers()).doesNotContainKey("Authorization");
    }

    @Test
    void aFileThatIsNotTextSaysWhereToHaveItConverted() {
        raw.serve("/sea/tides/main/a.pdf", Answer.text("%PDF-1.7"));
        raw.serve("/sea/tides/main/latin.txt", Answer.of("text/plain", new byte[] {'a', (byte) 0xe9}));

        assertThat(failureOf(start(engine, REPO + "/blob/main/latin.txt"))).hasMessageContaining("not UTF-8");
        assertThat(failureOf(start(engine, REPO + "/blob/main/a.pdf")))
                .hasMessageContaining("raw.githubusercontent.com/sea/tides/main/a.pdf");
    }

    @Test
    void aFolderIsFoundOnABranchWithASlashInItsName() {
        serve(API + "/contents/docs", "[{'name':'img','type':'dir'},{'name':'README.md','type':'file','size':9}]");
        raw.serve("/sea/tides/fix/late/docs/README.md", Answer.text("Read *me*"));

        assertThat(fetch(anonymous, REPO + "/tree/fix/late/docs").text().toString())
                .endsWith("- folder: img\n- file: README.md, 9 bytes\n\n## README.md\n\nRead *me*");
        assertThat(api.requests().get(1).uri().getQuery()).isEqualTo("ref=fix/late");
    }

    @Test
    void aRepositoryCostsOneCallWithoutAToken() {
        raw.serve("/sea/tides/HEAD/README.md", Answer.text("Twice a day."));
        serve(API + "/readme", "{'name':'README.md','content':'VHdpY2Ug\\nYSBkYXku\\n'}");
        serve(API + "/releases/latest", "{'tag_name':'v2'}");

        assertThat(fetch(anonymous, REPO).text().toString())
                .contains("- About: Tide tables")
                .endsWith("Twice a day.");
        assertThat(apiPaths()).containsExactly(API);
        assertThat(fetch(engine, REPO).text().toString())
                .contains("- Latest release: v2")
                .endsWith("Twice a day.");
    }

    @Test
    void draftReleasesAreLeftOut() {
        serve(API + "/releases", "[{'tag_name':'v3','draft':true},{'tag_name':'v2','body':'Faster.'}]");
        serve(API + "/releases/tags/v3", "{'tag_name':'v3','draft':true}");

        assertThat(fetch(engine, REPO + "/releases").text().toString())
                .contains("## v2", "Faster.")
                .doesNotContain("v3");
        assertThat(failureOf(start(engine, REPO + "/releases/tag/v3")).reason()).isEqualTo(Reason.NOT_FOUND);
    }

    @Test
    void aCommitsFilesAreReadOverAllItsPages() {
        String commit =
                "{'sha':'abcdef1','commit':{'message':'Fix\\n\\nWhy.'},'files':[{'filename':'%s','patch':'+x'}]}";
        api.serve(
                API + "/commits/abcdef1",
                tagged(quoted(commit, "a.py"))
                        .withHeader("Link", "</repositories/7/commits/abcdef1?page=2>; rel=\"next\""));
        serve("/repositories/7/commits/abcdef1", quoted(commit, "b.py"));

        assertThat(fetch(engine, REPO + "/commit/abcdef1").text().toString())
                .startsWith("# Fix\n")
                .contains("- Message: Why.", "### a.py", "### b.py");
    }

    @Test
    void aGistSaysWhichFileIsCut() {
        String id = "0123456789abcdef0123";
        serve(
                "/gists/" + id,
                "{'comments':1,'files':{'a.sh':{'filename':'a.sh','content':'ls','truncated':true,'raw_url':'https://g.example/a'}}}");
        serve("/gists/" + id + "/comments", "[" + comment(4) + "]");

        Document document = fetch(engine, "https://gist.github.com/ann/" + id);

        assertThat(document.text().toString()).contains("fetch https://g.example/a");
        assertThat(lineAt(document, "file-a-sh-L1")).isEqualTo("ls");
        assertThat(lineAt(document, "gistcomment-4")).endsWith("says-4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/releases/tag/v1", "/issues/4", "/blob/main/v1.2"})
    void whatTheApiLacksInAPublicRepositoryIsTriedAsAPage(String path) {
        for (GitHubEngine each : List.of(anonymous, engine)) {
            FetchException missing = failureOf(start(each, REPO + path));

            assertThat(missing.reason()).isEqualTo(Reason.NOT_FOUND);
            assertThat(each.allowsFallbackAfter(missing)).isTrue();
        }
    }

    @Test
    void aFolderWhoseNameStartsWithADotIsFoundAtAFilesUrl() {
        serve(API + "/contents/.github", "[{'name':'workflows','type':'dir'}]");

        assertThat(fetch(anonymous, REPO + "/blob/main/.github").text().toString())
                .contains(REPO + "/tree/main/.github/NAME", "- folder: workflows");
    }

    @Test
    void aReadmeThatIsASymbolicLinkIsFollowed() {
        raw.serve("/sea/tides/HEAD/README.md", Answer.text("packages/tides/README.md"));
        serve(API + "/readme", "{'name':'README.md','content':'VHdpY2UgYSBkYXku'}");

        assertThat(fetch(anonymous, REPO).text().toString()).endsWith("Twice a day.");
    }

    @Test
    void aDiscussionIsReadOverPagesOfCommentsAndOfReplies() {
        String post = "'id':'N%1$d','databaseId':%1$d,'body':'says-%1$d'";
        String more = "'totalCount':2,'pageInfo':{'hasNextPage':true,'endCursor':'%s'}";
        String page = "{'data':{'repository':{'discussion':{'title':'Why?','answer':{'id':'N4'},'comments':{%s}}}}}";
        api.serve("/graphql", exchange -> {
            String after = JsonMapper.shared()
                    .readTree(exchange.getRequestBody())
                    .at("/variables/after")
                    .asString("");
            Answer.json(
                            switch (after) {
                                case "c" -> quoted(page, "'nodes':[{" + quoted(post, 4) + "}]");
                                case "r" -> quoted("{'data':{'node':{'replies':{'nodes':[{%s}]}}}}", quoted(post, 3));
                                default ->
                                    quoted(
                                            page,
                                            quoted(
                                                    "%s,'nodes':[{%s,'replies':{%s,'nodes':[{%s}]}}]",
                                                    quoted(more, "c"),
                                                    quoted(post, 1),
                                                    quoted(more, "r"),
                                                    quoted(post, 2)));
                            })
                    .handle(exchange);
        });

        Document document = fetch(engine, REPO + "/discussions/3");

        assertThat(matches(document, "says-\\d")).containsExactly("says-1", "says-2", "says-3", "says-4");
        assertThat(lineAt(document, "discussioncomment-3")).startsWith("  - ");
        assertThat(lineAt(document, "discussioncomment-4")).contains("answer]");
        assertThat(document.hints().validators()).isEmpty();
        assertThat(claim(anonymous, REPO + "/discussions/3")).isEmpty();
    }
}
