package io.fetchcache.engine.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.engine.page.RenderedPage;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenderingTest {
    private static final List<String> LOOKUPS = new CopyOnWriteArrayList<>();
    private static final Origin ORIGIN = Origin.start();
    private static final UpstreamClient CLIENT =
            Browsers.client(LOOKUPS).userAgent("tester/1").build();
    private static final LocalBrowser BROWSER = Browsers.browser(CLIENT).build();

    @AfterAll
    static void stop() {
        BROWSER.close();
        CLIENT.close();
        ORIGIN.close();
    }

    @Test
    void contentThatIsFetchedAfterASecondIsWaitedFor() {
        ORIGIN.serve("/late.txt", Answer.text("High water at noon"));

        assertThat(render("/late", """
                <h1>Tides</h1><p id=a></p>
                <script>setTimeout(async () => a.textContent = await (await fetch('/late.txt')).text(), 1000)</script>""")).contains("High water at noon");
    }

    @Test
    void aPageThatPollsAndAsksQuestionsStillSettles() {
        assertThat(render("/busy", """
                <p>Tides</p><script>alert('Hello'); (function poll() { setTimeout(poll, 30) })()</script>""")).contains("Tides");
    }

    @Test
    void shadowTreesAndTheStyleSheetsVerdictReachTheConverter() {
        ORIGIN.serve("/look.css", Answer.of("text/css", ".off { display: none }".getBytes(UTF_8)));

        assertThat(render("/shadow", """
                <link rel=stylesheet href=/look.css><div id=a><b>slotted</b></div><p class=off>unseen</p>
                <script>a.attachShadow({mode: 'open'}).innerHTML = '<p>inside <slot></slot></p>'</script>"""))
                .contains("<p>inside <slot><b>slotted</b></slot></p>", "<p style=\";display:none;\" class=\"off\">");
    }

    @Test
    void aListThatLoadsOnScrollingComesBackWhole() {
        ORIGIN.serve("/more", Answer.text("row"));
        String url = ORIGIN.serve("/list", Answer.html("""
                <!doctype html><ul id=list></ul><p id=end>End</p><script>
                new IntersectionObserver(async ([seen]) => {
                  if (!seen.isIntersecting || list.children.length >= 15) return;
                  const word = await (await fetch('/more')).text();
                  list.innerHTML += `<li style="height:1500px">${word} ${list.children.length + 1}</li>`;
                }).observe(end)</script>"""));

        RenderedPage page = BROWSER.render(HttpUrl.get(url), EngineOptions.NONE.with(Option.SCAN_FULL_PAGE, true))
                .join();

        assertThat(page.html()).contains("row 1<", "row 15<");
        assertThat(page.notice()).isEmpty();
    }

    @Test
    void eachPageHasFreshStorage() {
        String script = """
                <body><script>document.body.append(`[${document.cookie}|${localStorage.length}]`);
                document.cookie = 'seen=1'; localStorage.seen = 1</script>""";

        assertThat(render("/first", script)).contains("[|0]");
        assertThat(render("/second", script)).contains("[|0]");
    }

    @Test
    void theBrowserAsksOnlyForWhatThePageNeedsAndSaysWhoItIs() {
        render("/light", """
                <style>@font-face { font-family: f; src: url(/a.woff2) } p { font-family: f }</style>
                <p>Tides</p><img src=/a.png><video src=/a.mp4 autoplay muted></video>
                <form><input name=email autocomplete=email><input type=password></form>""");

        assertThat(ORIGIN.requests())
                .extracting(request -> request.uri().getPath())
                .doesNotContain("/a.png", "/a.mp4", "/a.woff2");
        assertThat(ORIGIN.requests("/light").get(0).headers().getFirst("User-Agent"))
                .isEqualTo("tester/1");
        assertThat(LOOKUPS).allMatch(host -> host.startsWith("127.0.0."));
    }

    @Test
    void noWayOutOfAPageGetsPastTheGuard(@TempDir Path folder) throws IOException {
        InetAddress outside = InetAddress.getByName("127.0.0.2");
        try (ServerSocketChannel tcp = ServerSocketChannel.open().bind(new InetSocketAddress(outside, 0));
                DatagramChannel udp = DatagramChannel.open().bind(new InetSocketAddress(outside, 0))) {
            String target = "127.0.0.2:" + tcp.socket().getLocalPort();
            String redirect =
                    ORIGIN.serve("/away", Answer.status(302).withHeader("Location", "http://" + target + "/"));
            ORIGIN.serve(
                    "/worker.js",
                    Answer.of(
                            "text/javascript",
                            "fetch('http://%s/').finally(() => postMessage(0)); importScripts('http://%<s/w.js')"
                                    .formatted(target)
                                    .getBytes(UTF_8)));

            String html = render("/attempts", """
                    <body><p id=state>Loading</p><iframe src="http://TARGET/"></iframe><script src="https://TARGET/a.js"></script>
                    <link rel=preconnect href="http://TARGET"><script>
                    const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:UDP'}, {urls: 'turn:TARGET?transport=tcp', username: 'a', credential: 'b'}]});
                    peer.createDataChannel('');
                    peer.setLocalDescription();
                    navigator.sendBeacon('http://TARGET/');
                    window.open('http://TARGET/');
                    Promise.allSettled([
                      fetch('http://TARGET/', {mode: 'no-cors'}),
                      fetch('/away', {mode: 'no-cors'}),
                      fetch('FILE').then(reply => reply.text()).then(text => document.body.append(text)),
                      new Promise(done => new WebSocket('ws://TARGET/').onclose = done),
                      new Promise(done => new Worker('/worker.js').onmessage = done),
                    ]).then(() => state.textContent = 'All were tried');
                    </script>""".replace("TARGET", target)
                    .replace("UDP", "127.0.0.2:" + udp.socket().getLocalPort())
                    .replace(
                            "FILE",
                            Files.writeString(folder.resolve("a.txt"), "on disk")
                                    .toUri()
                                    .toString()));

            assertThat(html).contains("All were tried").doesNotContain("on disk");
            assertFails(redirect, Reason.INVALID_REQUEST, "loopback");
            assertFails(
                    ORIGIN.serve("/moves", Answer.html("<script>location = 'http://" + target + "/'</script>")),
                    Reason.INVALID_REQUEST,
                    "loopback");
            tcp.configureBlocking(false);
            udp.configureBlocking(false);
            assertThat(tcp.accept()).isNull();
            assertThat(udp.receive(ByteBuffer.allocate(1500))).isNull();
        }
    }

    @Test
    void aDownloadIsNotAPage() {
        assertFails(
                ORIGIN.serve("/file", Answer.text("a").withHeader("Content-Disposition", "attachment")),
                Reason.THIN_CONTENT,
                "no web page");
    }

    @Test
    void anEndlessLoopFailsAndTheNextPageRenders() {
        try (LocalBrowser hasty =
                Browsers.browser(CLIENT).timeout(Duration.ofSeconds(10)).build()) {
            hasty.check().join();
            String loop = ORIGIN.serve("/loop", Answer.html("<script>for (;;);</script>"));

            assertThatThrownBy(Browsers.html(hasty, loop)::join).hasMessageContaining("busy without end");
            assertThat(Browsers.html(hasty, ORIGIN.serve("/after-loop", Answer.html("Tides")))
                            .join())
                    .contains("Tides");
        }
    }

    @Test
    void aPageThatAllocatesWithoutEndFailsAndTheNextRenders() {
        String url = ORIGIN.serve(
                "/greedy", Answer.html("<script>for (const all = [];;) all.push(Array(1e6).fill(0.5))</script>"));

        assertFails(url, Reason.ERROR, "too much memory");
        assertThat(render("/after-crash", "Tides")).contains("Tides");
    }

    @Test
    void aPageThatStillWaitsForAReplySaysSo() {
        Origin.Stall stall = ORIGIN.stall("/slow.txt", Answer.text("High water"));
        String url = ORIGIN.serve("/slow", Answer.html("<p>Tides</p><script>fetch('/slow.txt')</script>"));

        RenderedPage page = BROWSER.render(HttpUrl.get(url), EngineOptions.NONE).join();
        stall.release();

        assertThat(page.notice().orElseThrow()).contains("still loading");
    }

    @Test
    void whatAStyleSheetShowsAgainIsNotMarkedHidden() {
        assertThat(render("/shown", """
                <style>div { visibility: hidden } p { visibility: visible; display: block }</style>
                <div><p hidden>Tides</p></div>""")).contains("<div><p>Tides</p></div>");
    }

    @Test
    void theFirstTurnOfAnIntervalIsWaitedFor() {
        assertThat(render("/interval", """
                <h1>Tides</h1><p id=a></p><script>setInterval(() => a.textContent = 'High water', 500)</script>""")).contains("High water");
    }

    @Test
    void theOperatorsProxyCarriesTheBrowsersRequests() {
        try (Origin proxy = Origin.start();
                UpstreamClient client = Browsers.client(new CopyOnWriteArrayList<>())
                        .proxies(Proxies.of("http://name:word@127.0.0.1:" + proxy.port(), null, null))
                        .build();
                LocalBrowser browser = Browsers.browser(client).build()) {
            proxy.serve("/page", Answer.html("Through the proxy"));

            assertThat(Browsers.html(browser, "http://only-the-proxy-knows.test/page")
                            .join())
                    .contains("Through the proxy");
            assertThat(proxy.requests("/page").get(0).headers().getFirst("Proxy-Authorization"))
                    .isEqualTo("Basic bmFtZTp3b3Jk");
        }
    }

    private static String render(String path, String html) {
        return Browsers.html(BROWSER, ORIGIN.serve(path, Answer.html(html))).join();
    }

    private static void assertFails(String url, Reason reason, String cause) {
        assertThatThrownBy(Browsers.html(BROWSER, url)::join)
                .cause()
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        FetchException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(reason));
    }
}
