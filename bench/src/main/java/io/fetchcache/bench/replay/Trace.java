package io.fetchcache.bench.replay;

import io.fetchcache.bench.agents.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** What the agents and the sites do. Three hours are played in a minute, so every default is divided by 180. */
record Trace(List<Page> pages, List<Visit> visits) {
    static final long SEED = 1;
    static final Duration LENGTH = Duration.ofSeconds(60);
    static final Duration LIFETIME = Duration.ofSeconds(10);
    static final Duration MIN_LIFETIME = Duration.ofMillis(333);
    static final Duration STALE_IF_ERROR = Duration.ofSeconds(20);
    static final Duration HOST_SPACING = Duration.ofNanos(1_400_000);
    static final int REPLICAS = 3;
    static final int WINDOW_CHARS = 8000;

    static final int HOSTS = 4;
    static final Duration ORIGIN_LATENCY = Duration.ofMillis(40);
    static final int FAILING_HOST = 0;
    static final Duration OUTAGE_START = Duration.ofSeconds(36);
    static final Duration OUTAGE_END = Duration.ofSeconds(44);

    /** The nth page is read an nth as often as the first. */
    private static final int PAGES = 400;

    private static final int SMALLEST_PAGE = 4000;
    private static final int LARGEST_PAGE = 64_000;
    private static final double WITH_VALIDATOR = 0.7;
    private static final int CHANGING_ONE_IN = 10;
    private static final Duration CHANGE_EVERY = Duration.ofSeconds(15);

    private static final int VISITS = 1500;
    private static final double OVER_MCP = 0.5;
    private static final double OVER_REST = 0.3;
    private static final double WITH_TRACKING = 0.15;
    private static final double READS_ON = 0.4;
    private static final double REPEATED = 0.1;
    private static final Duration LONGEST_REPEAT_DELAY = Duration.ofMillis(200);

    /** What a page's origin says about caching it, and what a cache may then do. */
    enum Policy {
        SILENT("", LIFETIME, true),
        SHORT("max-age=3", Duration.ofSeconds(3), true),
        NO_CACHE("no-cache", MIN_LIFETIME, false),
        PRIVATE("private", MIN_LIFETIME, false),
        MUST_REVALIDATE("max-age=60, must-revalidate", LIFETIME, false);

        final String cacheControl;
        final Duration lifetime;
        final boolean mayBeStale;

        Policy(String cacheControl, Duration lifetime, boolean mayBeStale) {
            this.cacheControl = cacheControl;
            this.lifetime = lifetime;
            this.mayBeStale = mayBeStale;
        }
    }

    /** @param phase how far into its first edition a changing page starts */
    record Page(int id, int host, int size, boolean hasValidator, boolean changes, Duration phase) {
        /** One page in twenty has each header. Every page that changes has the first or the second. */
        Policy policy() {
            return switch (id % 20) {
                case 5 -> Policy.SHORT;
                case 15 -> Policy.NO_CACHE;
                case 8 -> Policy.PRIVATE;
                case 18 -> Policy.MUST_REVALIDATE;
                default -> Policy.SILENT;
            };
        }

        int editionAt(Duration time) {
            return changes && !time.isNegative() ? (int) time.plus(phase).dividedBy(CHANGE_EVERY) : 0;
        }
    }

    /** @param replicas which replica takes each window in turn */
    record Visit(Duration at, Page page, String query, Transport transport, List<Integer> replicas) {}

    static Trace generate() {
        Random random = new Random(SEED);
        List<Page> pages = new ArrayList<>();
        double[] popularity = new double[PAGES];
        for (int id = 0; id < PAGES; id++) {
            pages.add(page(id, random));
            popularity[id] = (id == 0 ? 0 : popularity[id - 1]) + 1.0 / (id + 1);
        }
        List<Visit> visits = new ArrayList<>();
        for (int i = 0; i < VISITS; i++) {
            int found = Arrays.binarySearch(popularity, random.nextDouble(popularity[PAGES - 1]));
            Page page = pages.get(found < 0 ? -found - 1 : found);
            Duration at = upTo(LENGTH, random);
            Transport transport = transport(random);
            String query = random.nextDouble() < WITH_TRACKING ? tracking(random) : "";
            visits.add(new Visit(at, page, query, transport, replicas(page, transport, random)));
            if (random.nextDouble() < REPEATED) {
                Duration again = at.plus(upTo(LONGEST_REPEAT_DELAY, random));
                visits.add(new Visit(again, page, query, transport, replicas(page, transport, random)));
            }
        }
        return new Trace(pages, visits);
    }

    private static Page page(int id, Random random) {
        return new Page(
                id,
                random.nextInt(HOSTS),
                (int) (SMALLEST_PAGE * Math.pow((double) LARGEST_PAGE / SMALLEST_PAGE, random.nextDouble())),
                random.nextDouble() < WITH_VALIDATOR,
                id % CHANGING_ONE_IN == CHANGING_ONE_IN / 2,
                upTo(CHANGE_EVERY, random));
    }

    private static Transport transport(Random random) {
        double draw = random.nextDouble();
        return draw < OVER_MCP ? Transport.MCP : draw < OVER_MCP + OVER_REST ? Transport.REST : Transport.LOADER;
    }

    private static String tracking(Random random) {
        return random.nextInt(3) == 0 ? "?gclid=" + random.nextInt(1 << 30) : "?utm_source=feed" + random.nextInt(4);
    }

    private static List<Integer> replicas(Page page, Transport transport, Random random) {
        List<Integer> replicas = new ArrayList<>(List.of(random.nextInt(REPLICAS)));
        while (transport.hasWindows()
                && replicas.size() * WINDOW_CHARS < page.size()
                && random.nextDouble() < READS_ON) {
            replicas.add(random.nextInt(REPLICAS));
        }
        return replicas;
    }

    private static Duration upTo(Duration most, Random random) {
        return Duration.ofMillis(random.nextLong(most.toMillis()));
    }
}
