package io.fetchcache.engine.page;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;

/**
 * Tells a wall from a page. Any one sign also occurs on real pages, such as an article that quotes a challenge or a
 * form with a captcha. So a wall must say little and show two signs, and its words must address the reader.
 */
final class Walls {
    private static final int MOST_TEXT_OF_A_WALL = 1500;
    private static final int A_LINE = 80;
    private static final int A_LINE_OR_TWO = 250;

    /** @param title the whole title, less a site's name; {@code words} start a sentence; {@code machinery} is markup */
    private record Kind(Reason reason, String message, Pattern title, Pattern words, List<String> machinery) {
        Kind(Reason reason, String message, String title, String words, String... machinery) {
            this(
                    reason,
                    message,
                    Pattern.compile("(.{0,60} [-|–—] )?(" + title + ")[.…!? ]*( [-|–—] .{0,60})?"),
                    Pattern.compile("(?m)(?:^|[.!?,] |please )(?:" + words + ")"),
                    List.of(machinery));
        }

        FetchException failure() {
            return new FetchException(reason, message);
        }
    }

    private static final Kind CHALLENGE = new Kind(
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

    private static final Kind BLOCK = new Kind(
            Reason.BOT_BLOCK,
            "The site turns automated readers away and answered with a notice instead of the page. Use another source.",
            "attention required|(request |you have been )?blocked|request rejected|sucuri website firewall"
                    + "|error: the request could not be satisfied",
            "(you've|you have|your (request|ip|ip address) has) been blocked|request (blocked(\\.|$)|unsuccessful\\. incapsula)"
                    + "|the requested url was rejected|reference #\\d+\\.[0-9a-f]+\\.|whoa there, pardner"
                    + "|the owner of this website .{0,80}has banned|automated (access|requests) (is|are) not (allowed|permitted)",
            "_incapsula_resource?cwudnsai");

    private static final Kind CONSENT = new Kind(
            Reason.BOT_BLOCK,
            "The site answered with a consent form instead of the page, and no one is here to agree. Use another source.",
            "before you continue.*|bevor sie .{0,30}weitergehen|avant d'accéder à .*|(cookie|privacy) (consent|gate|wall)"
                    + "|consent( required)?|we value your privacy|.{0,30}privacy gate",
            "before you continue to |(accept|agree to) (all |our |the use of )?cookies to (continue|proceed|access|read|view)"
                    + "|to continue, (please )?(accept|agree)|you must (accept|consent).{0,40}(cookie|privacy|tracking)",
            "//consent.",
            "collectconsent",
            "consent-page");

    private static final List<Kind> KINDS = List.of(CHALLENGE, BLOCK, CONSENT);
    private static final List<String> WIDGETS =
            List.of("g-recaptcha", "h-captcha", "cf-turnstile", "challenge-platform");
    private static final Pattern DENIAL = Pattern.compile("access denied|403 forbidden");
    private static final Pattern CONSENT_BUTTON =
            Pattern.compile("(?m)^(accept|reject|i agree|agree)( all)?( cookies)?$");

    private Walls() {}

    /** The challenge that a reply's headers announce, whatever its body and in whatever language. */
    static Optional<FetchException> announced(Headers reply) {
        String amazon = reply.get("x-amzn-waf-action");
        boolean challenged =
                "challenge".equals(reply.get("cf-mitigated")) || "challenge".equals(amazon) || "captcha".equals(amazon);
        return challenged ? Optional.of(CHALLENGE.failure()) : Optional.empty();
    }

    /** @param refused whether the page came with an error status, which is a sign in itself */
    static Optional<FetchException> find(Glance page, boolean refused) {
        if (page.textLength() > (refused ? Glance.MOST_TEXT : MOST_TEXT_OF_A_WALL)) {
            return Optional.empty();
        }
        String title = page.title();
        String text = page.text();
        String machinery = page.machinery();
        boolean terse = text.length() < A_LINE_OR_TWO;
        for (Kind kind : KINDS) {
            boolean titled = title.length() < A_LINE_OR_TWO
                    && kind.title().matcher(title).matches();
            // A captcha that guards a form of the page's own uses the same words.
            boolean worded = (refused || !page.hasOwnForm())
                    && kind.words().matcher(text).find();
            boolean built = kind.machinery().stream().anyMatch(machinery::contains);
            boolean asks = kind.equals(CONSENT)
                    ? titled && CONSENT_BUTTON.matcher(text).find()
                    : kind.equals(CHALLENGE)
                            && (titled || worded)
                            && WIDGETS.stream().anyMatch(machinery::contains);
            // A title alone on a short page may be a poem's, but a poem needs no script.
            boolean bare = terse
                    && (worded
                            || (built && !kind.equals(CONSENT))
                            || (titled && page.isScripted() && text.length() < A_LINE));
            if (Stream.of(titled, worded, built, asks, bare, refused)
                            .filter(sign -> sign)
                            .count()
                    >= 2) {
                return Optional.of(kind.failure());
            }
        }
        // With its own status this is a private page. Sent as a success, it is a filter's stand-in for one.
        boolean denied = !refused && terse && DENIAL.matcher(title).matches();
        return denied ? Optional.of(BLOCK.failure()) : Optional.empty();
    }
}
