package io.fetchcache.engine.page;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.HtmlParser;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;

/**
 * Recognises a bot wall: a captcha, block notice or consent form that a site sends in place of the page. Any one sign
 * also occurs on real pages, such as an article about captchas, so a wall must have little text and show two signs.
 */
final class BotWallDetector {
    private static final int MAX_WALL_TEXT = 1500;
    private static final int A_LINE = 80;
    private static final int A_LINE_OR_TWO = 250;

    /** @param title the whole title, less a site's name; {@code words} start a sentence; {@code markup} is in ids, classes or scripts */
    private record WallType(Reason reason, String message, Pattern title, Pattern words, List<String> markup) {
        WallType(Reason reason, String message, String title, String words, String... markup) {
            this(
                    reason,
                    message,
                    Pattern.compile("(.{0,60} [-|–—] )?(" + title + ")[.…!? ]*( [-|–—] .{0,60})?"),
                    Pattern.compile("(?m)(?:^|[.!?,] |please )(?:" + words + ")"),
                    List.of(markup));
        }

        FetchException failure() {
            return new FetchException(reason, message);
        }
    }

    private static final WallType CHALLENGE = new WallType(
            Reason.CAPTCHA,
            "The site answered with a captcha or browser check instead of the page. Use another source.",
            "just a moment|one moment,? please|(are you|you're not) an? (robot|human)|robot (check|or human)|captcha"
                    + "|(human|bot|browser) verification|(vercel )?security (check|checkpoint|verification)|ddos-guard"
                    + "|verify(ing)? (that )?you are (a )?human|making sure you're not a bot|client challenge"
                    + "|pardon our interruption|checking your browser.*|access to this page has been denied"
                    + "|un instant|einen moment|un momento",
            "(verify|verifying|confirm|prove|making sure|we (just )?need to (make sure|verify))( that)? you('re| are) (a |not a )?(human|robot|bot)"
                    + "|(checking|we're verifying) (your browser|if the site connection is secure)"
                    + "|enable javascript and cookies to continue|enable js and disable any ad blocker"
                    + "|(complete|solve) the (security check|captcha|challenge (below|above|to continue))|press (&|and) hold to confirm"
                    + "|(enter|type) the characters you see|(our systems have|we've) detected unusual (traffic|activity)"
                    + "|wait while your request is being verified|as you were browsing,? something about your browser",
            "_cf_chl_opt",
            "cf-browser-verification",
            "/orchestrate/chl_page",
            "captcha-delivery.com",
            "px-captcha",
            "gokuprops",
            "anubis_challenge",
            "sec-if-cpt-container",
            "/errors/validatecaptcha",
            "/.well-known/sgcaptcha");

    private static final WallType BLOCK = new WallType(
            Reason.BOT_BLOCK,
            "The site turns automated readers away and answered with a notice instead of the page. Use another source.",
            "attention required|(request |you have been )?blocked|request rejected|sucuri website firewall"
                    + "|error: the request could not be satisfied",
            "(you've|you have|your (request|ip|ip address) has) been blocked|request (blocked(\\.|$)|unsuccessful\\. incapsula)"
                    + "|the requested url was rejected|reference #\\d+\\.[0-9a-f]+\\.|whoa there, pardner"
                    + "|the owner of this website .{0,80}has banned|automated (access|requests) (is|are) not (allowed|permitted)",
            "_incapsula_resource?cwudnsai");

    private static final WallType CONSENT = new WallType(
            Reason.BOT_BLOCK,
            "The site answered with a consent form instead of the page, and no one is here to agree. Use another source.",
            "before you continue.*|bevor sie .{0,30}weitergehen|avant d'accéder à .*|(cookie|privacy) (consent|gate|wall)"
                    + "|consent( required)?|we value your privacy|.{0,30}privacy gate",
            "before you continue to |(accept|agree to) (all |our |the use of )?cookies to (continue|proceed|access|read|view)"
                    + "|to continue, (please )?(accept|agree)|you must (accept|consent).{0,40}(cookie|privacy|tracking)",
            "//consent.",
            "collectconsent",
            "consent-page");

    private static final List<WallType> TYPES = List.of(CHALLENGE, BLOCK, CONSENT);
    private static final List<String> WIDGETS =
            List.of("g-recaptcha", "h-captcha", "cf-turnstile", "challenge-platform");
    private static final Pattern DENIAL = Pattern.compile("access denied|403 forbidden");
    private static final Pattern CONSENT_BUTTON =
            Pattern.compile("(?m)^(accept|reject|i agree|agree)( all)?( cookies)?$");

    /** Not 404 or 429, which say something that a caller can act on, whatever page comes with them. */
    private static final Set<Integer> STATUSES = Set.of(400, 401, 403, 405, 406, 412, 418, 503, 999);

    private BotWallDetector() {}

    static boolean mayHideWall(int status) {
        return STATUSES.contains(status);
    }

    /** @throws FetchException if the headers of a reply, or the body of an error reply, show a wall */
    static void check(UpstreamResponse response, ConversionBudget budget) {
        boolean suspect = mayHideWall(response.status());
        Optional<FetchException> wall =
                response.isSuccess() || suspect ? announced(response.headers()) : Optional.empty();
        if (wall.isEmpty() && suspect) {
            // Nearly all signs of a wall are ASCII, so the body's encoding does not matter.
            wall = find(PageSummary.of(HtmlParser.parse(response.utf8(), "", budget)), true);
        }
        if (wall.isPresent()) {
            throw wall.get().withUpstreamStatus(response.status());
        }
    }

    /** The challenge that a reply's headers announce, whatever its body and in whatever language. */
    private static Optional<FetchException> announced(Headers reply) {
        String amazon = reply.get("x-amzn-waf-action");
        boolean challenged =
                "challenge".equals(reply.get("cf-mitigated")) || "challenge".equals(amazon) || "captcha".equals(amazon);
        return challenged ? Optional.of(CHALLENGE.failure()) : Optional.empty();
    }

    /** @param refused whether the page came with an error status, which is a sign in itself */
    static Optional<FetchException> find(PageSummary page, boolean refused) {
        if (page.textLength() > (refused ? PageSummary.MAX_TEXT : MAX_WALL_TEXT)) {
            return Optional.empty();
        }
        String title = page.title();
        String text = page.text();
        String markup = page.markup();
        boolean terse = text.length() < A_LINE_OR_TWO;
        for (WallType type : TYPES) {
            boolean titled = title.length() < A_LINE_OR_TWO
                    && type.title().matcher(title).matches();
            // A captcha that guards a form of the page's own uses the same words.
            boolean worded = (refused || !page.hasOwnForm())
                    && type.words().matcher(text).find();
            boolean built = type.markup().stream().anyMatch(markup::contains);
            boolean asks = type.equals(CONSENT)
                    ? titled && CONSENT_BUTTON.matcher(text).find()
                    : type.equals(CHALLENGE)
                            && (titled || worded)
                            && WIDGETS.stream().anyMatch(markup::contains);
            // A short real page can have such a title by chance, so the title alone counts only beside a script.
            boolean bare = terse
                    && (worded
                            || (built && !type.equals(CONSENT))
                            || (titled && page.isScripted() && text.length() < A_LINE));
            if (Stream.of(titled, worded, built, asks, bare, refused)
                            .filter(sign -> sign)
                            .count()
                    >= 2) {
                return Optional.of(type.failure());
            }
        }
        // "Access denied" with an error status is a private page. With status 200 it comes from a bot filter.
        boolean denied = !refused && terse && DENIAL.matcher(title).matches();
        return denied ? Optional.of(BLOCK.failure()) : Optional.empty();
    }
}
