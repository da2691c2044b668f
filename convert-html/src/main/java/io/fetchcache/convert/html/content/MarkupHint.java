package io.fetchcache.convert.html.content;

/**
 * What an element's tag, class, id or role says about it. A set of hints is the bits of a {@code long}. A word that
 * ends in {@code *} also matches longer words.
 */
enum MarkupHint {
    NAVIGATION("nav navbar* navi navig* navhead* navfoot* navpath navlink* menu* megamenu* submenu* subnav* mainnav*"
            + " topnav* mainmenu* dropdown* topbar toolbar drawer offcanvas skip"),
    HEADER("header* masthead* banner kopf*"),
    FOOTER("footer* printfooter foot contentinfo colophon copyright* legal fuss*"),
    SIDEBAR("aside sidebar* sphinxsidebar* sidenav* side complementary rail marginal* seitenleiste"),
    WIDGET("widget*"),
    PAGER("breadcrumb* crumb* paginat* pager pagenav* paging prev previous next"),
    CONTENTS("toc tableofcontents jump jumplink*"),
    COMMENTS("comment comments commentlist commentform disqus* respond discussion kommentar* comentario* commentaire*"),
    SHARING("share* sharing shariff social* follow addtoany addthis print like likes"),
    RELATED("related* recommend* popular trending recent latest more similar upsell* outbrain taboola recirc*"
            + " suggest* yarpp readmore"),
    ADVERT("ad ads adv advert* sponsor* promo* adsbygoogle dfp affiliate anzeige* werbung"),
    SIGN_UP("newsletter* subscri* signup login signin register optin paywall donat*"),
    OVERLAY("modal* popup* popover dialog overlay lightbox tooltip* toast"),
    CONSENT("cookie* consent* gdpr onetrust"),
    BYLINE("author* autor* byline* bio profile avatar user username"),
    META("meta metadata postmeta* date* datum time timestamp published posted updated info stats"),
    TAGS("tag tags category categories topics label badge* chip"),
    CAPTION("caption* figcaption credit* figure"),
    MEDIA("image* img photo* gallery video* media player thumb* bild*"),
    SLIDER("slide* carousel* swiper* slick"),
    FORM("form search* input field"),
    FILTER("filter filters facet* sort sorting sortby refine*"),
    BUTTON("button* btn cta action actions controls"),
    OFF_SCREEN("hidden hide sr visually* screen invisible noprint"),
    MOBILE("mobile*"),
    FINE_PRINT("disclaim* disclosure* notice alert"),
    FOOTNOTES("footnote* references bibliography"),
    SIGNATURE("signature sig"),
    CONTACT("contact* kontakt* address vcard"),
    MAIN("main maincontent primary"),
    ARTICLE("article* artikel* story* entry hentry blog"),
    BODY("articlebody articlecontent body bodytext prose markdown rich richtext wysiwyg rte editor text"),
    CONTENT("content contents inhalt"),
    POST("post message* reply replies answer* thread* topic cooked bbwrapper postbody"),
    VOTES("vote* upvote* score points"),
    PRODUCT("product* pdp sku"),
    RECIPE("recipe rezept* ingredient* zutat* nutrition* nutrient*"),
    PRICE("price* pricing cart money"),
    DESCRIPTION("desc descr* summary excerpt intro* overview lead abstract subtitle dek standfirst"),
    DETAILS("spec specs specif* feature features detail details attribute* benefit*"),
    REVIEW("review* rating* testimonial* stars"),
    PANEL("faq* accordion* tab tabs tabpanel collaps* question* toggle"),
    CARD("card cards tile* teaser* grid item listing* result*"),
    HERO("hero* jumbotron"),
    LOGO("logo* branding sitename sitetitle"),
    TITLE("title headline heading name"),
    QUOTE("blockquote quote* tweet twitter instagram embed*"),
    MANUAL("doc docs docblock docstring documentation api method* function* member* param* decl* synopsis"
            + " reference refentry refsect* sect chapter admonition headerlink literal highlight"),
    /** These three come from a tag or a role alone, never from a class. */
    MAIN_LANDMARK(""),
    ARTICLE_LANDMARK(""),
    SITE_LANDMARK("");

    static final MarkupHint[] ALL = values();
    /** The hints that speak against an element being content. */
    static final long CLUTTER = bits(
            NAVIGATION, FOOTER, SIDEBAR, PAGER, COMMENTS, SHARING, RELATED, ADVERT, SIGN_UP, OVERLAY, CONSENT, FILTER);

    static final Lexicon LEXICON = Lexicon.of(ALL, hint -> hint.words);

    private final String words;

    MarkupHint(String words) {
        this.words = words;
    }

    static long bits(MarkupHint... hints) {
        long bits = 0;
        for (MarkupHint hint : hints) {
            bits |= hint.bit();
        }
        return bits;
    }

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    long bit() {
        return 1L << ordinal();
    }
}
