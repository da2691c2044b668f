package io.fetchcache.app.settings;

import static io.fetchcache.app.settings.ValueType.ADDRESS;
import static io.fetchcache.app.settings.ValueType.DURATION;
import static io.fetchcache.app.settings.ValueType.FLAG;
import static io.fetchcache.app.settings.ValueType.HEADER_TEXT;
import static io.fetchcache.app.settings.ValueType.HOSTS;
import static io.fetchcache.app.settings.ValueType.KEY_PREFIX;
import static io.fetchcache.app.settings.ValueType.LEVEL;
import static io.fetchcache.app.settings.ValueType.LIMIT;
import static io.fetchcache.app.settings.ValueType.ORIGINS;
import static io.fetchcache.app.settings.ValueType.RANGES;
import static io.fetchcache.app.settings.ValueType.REDIS;
import static io.fetchcache.app.settings.ValueType.SECRET;
import static io.fetchcache.app.settings.ValueType.SIZE;
import static io.fetchcache.app.settings.ValueType.TEXT;
import static io.fetchcache.app.settings.ValueType.TIMEOUT;
import static io.fetchcache.app.settings.ValueType.URL;
import static io.fetchcache.app.settings.ValueType.atLeast;
import static io.fetchcache.app.settings.ValueType.between;
import static io.fetchcache.app.settings.ValueType.oneOf;

import java.time.Duration;
import java.util.List;

/** Every setting but those of a site's engine. Reading, the warning about unknown names and the test of docs/settings.md all follow this table. */
public final class SettingDefinitions {
    private static final SettingGroup ALL = new SettingGroup();

    // Server
    public static final Setting<String> API_KEY = add(
            "API_KEY",
            SECRET,
            "",
            "The bearer token that every route needs, except health, metrics and the console's files.");
    public static final Setting<Boolean> DEV_NO_AUTH = add(
            "DEV_NO_AUTH",
            FLAG,
            "false",
            "Lets the server listen on a network with no key. A key, if set, still applies.");
    public static final Setting<ListenAddress> LISTEN_ADDR = add(
            "LISTEN_ADDR",
            ADDRESS,
            "127.0.0.1:8080",
            "Where the server listens. With a key, the default is `:8080`: every interface.");
    public static final Setting<ListenAddress> MCP_LISTEN_ADDR =
            add("MCP_LISTEN_ADDR", ADDRESS, "", "Moves `/mcp` to an address of its own.");
    public static final Setting<ListenAddress> METRICS_ADDR =
            add("METRICS_ADDR", ADDRESS, "", "Moves `/metrics` to an address of its own.");
    public static final Setting<List<String>> ALLOWED_ORIGINS = add(
            "ALLOWED_ORIGINS",
            ORIGINS,
            "",
            "Web origins, besides loopback, whose pages may call the server. `*` means all.");
    public static final Setting<List<String>> ALLOWED_HOSTS = add(
            "ALLOWED_HOSTS",
            HOSTS,
            "",
            "Names that a server with no key answers to besides `localhost`, such as that of a proxy in front.");
    public static final Setting<Duration> SHUTDOWN_DELAY = add(
            "SHUTDOWN_DELAY",
            DURATION,
            "0",
            "How long after SIGTERM new requests are still served, while readiness is down.");
    public static final Setting<Duration> DRAIN_TIMEOUT =
            add("DRAIN_TIMEOUT", DURATION, "30s", "How long the requests in progress have to finish at shutdown.");
    public static final Setting<Boolean> MCP_STDIO =
            add("MCP_STDIO", FLAG, "false", "Makes `serve`, or no command at all, act as `mcp`.");
    public static final Setting<Integer> FETCH_MAX_CHARS = add(
            "FETCH_MAX_CHARS",
            atLeast(0),
            "38000",
            "The most characters in an MCP reply whose call gives no `max_chars`. 0 means all.");
    public static final Setting<Integer> MAX_URLS_PER_REQUEST =
            add("MAX_URLS_PER_REQUEST", atLeast(1), "30", "The most URLs in one request to the Open WebUI loader.");
    public static final Setting<String> LOG_LEVEL =
            add("LOG_LEVEL", LEVEL, "info", "`debug`, `info`, `warn` or `error`. For `fetch` the default is `warn`.");
    public static final Setting<String> LOG_FORMAT =
            add("LOG_FORMAT", oneOf("json", "text"), "json", "`json` or `text`. For `fetch` the default is `text`.");

    // Fetching
    public static final Setting<Boolean> BLOCK_PRIVATE_IPS =
            add("BLOCK_PRIVATE_IPS", FLAG, "true", "Refuses loopback, private, link-local and metadata addresses.");
    public static final Setting<List<String>> ALLOW_CIDRS = add(
            "ALLOW_CIDRS",
            RANGES,
            "",
            "IP ranges, such as `10.1.0.0/16`, that may be fetched although they are private.");
    public static final Setting<String> USER_AGENT = add(
            "USER_AGENT",
            HEADER_TEXT,
            "",
            "Replaces `fetchcache/VERSION`. Its first word is the name looked for in robots.txt.");
    public static final Setting<Boolean> RESPECT_ROBOTS =
            add("RESPECT_ROBOTS", FLAG, "false", "Refuses what a site's robots.txt disallows.");
    public static final Setting<Duration> PAGE_TIMEOUT = add(
            "PAGE_TIMEOUT", TIMEOUT, "30s", "The deadline of one page: queueing, redirects, download and conversion.");
    public static final Setting<Long> MAX_BODY_BYTES =
            add("MAX_BODY_BYTES", LIMIT, "32MiB", "The largest upstream body, once decompressed.");
    public static final Setting<Integer> PER_DOMAIN_CONCURRENCY =
            add("PER_DOMAIN_CONCURRENCY", atLeast(1), "4", "The most requests that one replica has open to one host.");
    public static final Setting<Duration> PER_DOMAIN_DELAY = add(
            "PER_DOMAIN_DELAY",
            DURATION,
            "250ms",
            "The least time between two requests to one host, across all replicas that share a Redis.");
    public static final Setting<Integer> MAX_FETCHES_IN_FLIGHT = add(
            "MAX_FETCHES_IN_FLIGHT",
            atLeast(1),
            "4096",
            "The most fetches waiting or running, half of them for one host. One more is `rate_limited`.");
    public static final Setting<Integer> MAX_CONNECTIONS = add(
            "MAX_CONNECTIONS",
            atLeast(1),
            "256",
            "The most upstream requests open at once, half of them to one host. Others wait.");

    // Cache
    public static final Setting<Boolean> CACHE_ENABLED = add(
            "CACHE_ENABLED",
            FLAG,
            "true",
            "Whether documents are stored. Concurrent requests share a fetch either way.");
    public static final Setting<Duration> CACHE_TTL_PAGES =
            add("CACHE_TTL_PAGES", DURATION, "30m", "How long a page stays fresh. 0 stores none.");
    public static final Setting<Duration> CACHE_TTL_THREADS = add(
            "CACHE_TTL_THREADS",
            DURATION,
            "10m",
            "How long a thread or other document from a site's own engine stays fresh. 0 stores none.");
    public static final Setting<Duration> CACHE_TTL_MIN = add(
            "CACHE_TTL_MIN", DURATION, "1m", "The shortest lifetime that a site's caching headers can give a page.");
    public static final Setting<Duration> CACHE_STALE_IF_ERROR = add(
            "CACHE_STALE_IF_ERROR",
            DURATION,
            "1h",
            "How long past its lifetime a document may be served when its site is slow or down.");
    public static final Setting<Duration> CACHE_STALE_WHILE_REVALIDATE = add(
            "CACHE_STALE_WHILE_REVALIDATE",
            DURATION,
            "0",
            "How long past its lifetime a document is served at once and refreshed afterwards.");
    public static final Setting<Long> CACHE_MAX_BYTES = add(
            "CACHE_MAX_BYTES",
            SIZE,
            "128MiB",
            "The memory for documents; unless set, at most a quarter of the heap. 0 keeps none.");
    public static final Setting<Long> CACHE_MAX_ITEM_BYTES = add(
            "CACHE_MAX_ITEM_BYTES",
            SIZE,
            "0",
            "The largest document that is stored; in Redis and on disk, once compressed. 0 sets no cap.");
    public static final Setting<String> CACHE_DIR = add(
            "CACHE_DIR",
            TEXT,
            "",
            "The folder of the disk cache, or `off`. Unless it is set, `fetch` and `mcp` use the platform's cache folder and `serve` uses none.");
    public static final Setting<Long> CACHE_DISK_MAX_BYTES =
            add("CACHE_DISK_MAX_BYTES", LIMIT, "512MiB", "The size of the disk cache.");

    // Redis
    public static final Setting<String> REDIS_URL = add(
            "REDIS_URL",
            REDIS,
            "",
            "Shares the cache, fetches and pacing of hosts between replicas. See [Redis](redis.md) for its forms.");
    public static final Setting<String> CACHE_KEY_PREFIX = add(
            "CACHE_KEY_PREFIX",
            KEY_PREFIX,
            "omnifeed:cache",
            "What the keys of documents, leases and purges begin with.");
    public static final Setting<String> REDIS_KEY_PREFIX = add(
            "REDIS_KEY_PREFIX",
            KEY_PREFIX,
            "omnifeed:ratelimit",
            "What the keys of host spacing and holds begin with.");
    public static final Setting<Duration> REDIS_TIMEOUT =
            add("REDIS_TIMEOUT", TIMEOUT, "250ms", "How long Redis may leave a small command unanswered.");
    public static final Setting<Duration> REDIS_CONNECT_TIMEOUT =
            add("REDIS_CONNECT_TIMEOUT", TIMEOUT, "10s", "How long connecting may take.");
    public static final Setting<Duration> REDIS_PROBE_TIMEOUT =
            add("REDIS_PROBE_TIMEOUT", TIMEOUT, "2s", "How long each command of the start-up probe may take.");
    public static final Setting<Duration> CACHE_REDIS_COOLDOWN = add(
            "CACHE_REDIS_COOLDOWN",
            TIMEOUT,
            "30s",
            "How long to wait before trying Redis again after a temporary failure.");

    // Jobs
    public static final Setting<Integer> JOB_WORKERS =
            add("JOB_WORKERS", atLeast(1), "8", "How many background jobs run at once.");
    public static final Setting<Integer> JOB_MAX_QUEUED = add(
            "JOB_MAX_QUEUED", atLeast(0), "1000", "How many jobs may wait for a worker. One more is `rate_limited`.");
    public static final Setting<Duration> JOB_RETENTION =
            add("JOB_RETENTION", TIMEOUT, "10m", "How long a job's result is kept for polling.");
    public static final Setting<Long> JOB_MAX_RESULT_BYTES = add(
            "JOB_MAX_RESULT_BYTES",
            LIMIT,
            "64MiB",
            "The memory for those results; unless set, at most a sixteenth of the heap. The oldest go first.");

    // Browser
    public static final Setting<String> BROWSER = add(
            "BROWSER",
            TEXT,
            "",
            "`auto` or a program's path: the Chrome, Chromium or Edge that renders pages which need scripts.");
    public static final Setting<Boolean> BROWSER_SANDBOX = add(
            "BROWSER_SANDBOX",
            FLAG,
            "true",
            "Whether pages run in the browser's sandbox, which does not work for root.");
    public static final Setting<Duration> BROWSER_TIMEOUT =
            add("BROWSER_TIMEOUT", TIMEOUT, "30s", "The deadline of one render.");
    public static final Setting<Integer> BROWSER_MAX_PAGES =
            add("BROWSER_MAX_PAGES", atLeast(1), "4", "How many pages are rendered at once. The others wait.");

    // crawl4ai
    public static final Setting<String> CRAWL4AI_URL = add(
            "CRAWL4AI_URL",
            URL,
            "",
            "A crawl4ai server, to render pages that come back empty and those asked for with `scan_full_page`.");
    public static final Setting<String> CRAWL4AI_TOKEN =
            add("CRAWL4AI_TOKEN", SECRET, "", "The crawl4ai server's `CRAWL4AI_API_TOKEN`.");
    public static final Setting<Duration> CRAWL4AI_TIMEOUT =
            add("CRAWL4AI_TIMEOUT", TIMEOUT, "90s", "The deadline of one render.");
    public static final Setting<String> CRAWL4AI_USER_AGENT = add(
            "CRAWL4AI_USER_AGENT",
            HEADER_TEXT,
            "",
            "The User-Agent of crawl4ai's browser. By default it is the same as fetchcache's.");
    public static final Setting<Boolean> CRAWL4AI_SCAN_FULL_PAGE = add(
            "CRAWL4AI_SCAN_FULL_PAGE",
            FLAG,
            "false",
            "Renders and scrolls every page, unless its caller says `scan_full_page=false`.");
    public static final Setting<Boolean> CRAWL4AI_KEEP_LINKS =
            add("CRAWL4AI_KEEP_LINKS", FLAG, "true", "Whether links keep their addresses.");
    public static final Setting<Boolean> CRAWL4AI_REMOVE_OVERLAYS =
            add("CRAWL4AI_REMOVE_OVERLAYS", FLAG, "false", "Removes pop-ups before the page is read.");
    public static final Setting<Double> CRAWL4AI_PRUNE_THRESHOLD = add(
            "CRAWL4AI_PRUNE_THRESHOLD",
            between(0, 1),
            "0.48",
            "From 0 to 1: the higher, the more is dropped as boilerplate.");
    public static final Setting<String> CRAWL4AI_WAIT_UNTIL = add(
            "CRAWL4AI_WAIT_UNTIL",
            oneOf("domcontentloaded", "load", "networkidle", "commit"),
            "domcontentloaded",
            "The event to wait for: `domcontentloaded`, `load`, `networkidle` or `commit`.");
    public static final Setting<Double> CRAWL4AI_SCROLL_DELAY =
            add("CRAWL4AI_SCROLL_DELAY", between(0, 60), "0.5", "Seconds to pause after each step of scrolling.");
    public static final Setting<Double> CRAWL4AI_DELAY_BEFORE_HTML =
            add("CRAWL4AI_DELAY_BEFORE_HTML", between(0, 60), "0.1", "Seconds to pause before the page is read.");
    public static final Setting<String> CRAWL4AI_EXCLUDED_SELECTOR =
            add("CRAWL4AI_EXCLUDED_SELECTOR", TEXT, "", "A CSS selector for what to drop.");
    public static final Setting<String> CRAWL4AI_TARGET_ELEMENTS = add(
            "CRAWL4AI_TARGET_ELEMENTS", TEXT, "", "CSS selectors, separated by commas, for the only parts to keep.");

    private SettingDefinitions() {}

    /** In the order of the manual. */
    public static List<Setting<?>> all() {
        return ALL.settings();
    }

    private static <T> Setting<T> add(String name, ValueType<T> type, String defaultText, String meaning) {
        return ALL.add(name, type, defaultText, meaning);
    }
}
