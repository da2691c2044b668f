package io.fetchcache.convert.html.content;

/**
 * What an element's tag, class, id or role says about it. A hint decides nothing alone: the model weighs it. A word
 * that ends in {@code *} also matches longer words.
 */
enum Hint {
    NAVIGATION("nav navbar* navig* menu* megamenu* submenu* subnav* dropdown* topbar toolbar drawer offcanvas skip"),
    HEADER("header* masthead* banner"),
    FOOTER("footer* foot contentinfo colophon copyright* legal"),
    SIDEBAR("aside sidebar* side complementary rail"),
    WIDGET("widget*"),
    TRAIL("breadcrumb* crumb* pagination pager pagenav* paging prev previous next"),
    CONTENTS("toc tableofcontents jump jumplink*"),
    COMMENTS("comment comments commentlist disqus* respond discussion"),
    SHARING("share* sharing social* follow addtoany print like likes"),
    RELATED(
            "related* recommend* popular trending recent latest more similar upsell* outbrain taboola recirc* suggest*"),
    ADVERT("ad ads adv advert* sponsor* promo* adsbygoogle dfp affiliate"),
    SIGN_UP("newsletter* subscri* signup login signin register optin paywall"),
    OVERLAY("modal* popup* popover dialog overlay lightbox tooltip* toast"),
    CONSENT("cookie* consent* gdpr onetrust"),
    BYLINE("author* byline* bio profile avatar user username"),
    META("meta metadata date* time timestamp published posted updated info stats"),
    TAGS("tag tags category categories topics label badge* chip"),
    CAPTION("caption* figcaption credit* figure"),
    MEDIA("image* img photo* gallery video* media player thumb*"),
    SLIDER("slide* carousel* swiper* slick"),
    FORM("form search* input field"),
    FILTER("filter filters facet* sort sorting sortby refine*"),
    BUTTON("button* btn cta action actions controls"),
    OFF_SCREEN("hidden hide sr visually* screen invisible"),
    MOBILE("mobile*"),
    FINE_PRINT("disclaim* disclosure* notice alert signature footnote* references"),
    MAIN("main maincontent primary"),
    ARTICLE("article* story* entry hentry blog"),
    BODY("articlebody articlecontent body prose markdown rich richtext wysiwyg rte editor text"),
    CONTENT("content contents"),
    POST("post message* reply replies answer* thread* topic cooked bbwrapper postbody"),
    PRODUCT("product* pdp sku"),
    PRICE("price* pricing cart money"),
    DESCRIPTION("desc descr* summary excerpt intro* overview lead abstract subtitle dek standfirst"),
    DETAILS("spec specs specif* feature features detail details attribute* benefit*"),
    REVIEW("review* rating* testimonial* stars"),
    PANEL("faq* accordion* tab tabs tabpanel collaps* question* toggle"),
    CARD("card cards tile* teaser* grid item listing* result*"),
    HERO("hero* jumbotron"),
    TITLE("title headline heading name"),
    QUOTE("blockquote quote* tweet twitter instagram embed*");

    static final Hint[] ALL = values();
    /** The hints that speak against a box being content. */
    static final long DOUBTFUL = NAVIGATION.bit()
            | FOOTER.bit()
            | SIDEBAR.bit()
            | TRAIL.bit()
            | COMMENTS.bit()
            | SHARING.bit()
            | RELATED.bit()
            | ADVERT.bit()
            | SIGN_UP.bit()
            | OVERLAY.bit()
            | CONSENT.bit()
            | FILTER.bit();

    static final Lexicon LEXICON = Lexicon.of(ALL, hint -> hint.words);

    private final String words;

    Hint(String words) {
        this.words = words;
    }

    @SuppressWarnings("EnumOrdinal") // Sets of hints are bits, which are never stored.
    long bit() {
        return 1L << ordinal();
    }
}
