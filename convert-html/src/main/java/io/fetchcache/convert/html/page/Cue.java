package io.fetchcache.convert.html.page;

import io.fetchcache.convert.html.content.Lexicon;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What the words in a class name or id suggest about an element. A word that ends in {@code *} is a prefix. */
public enum Cue {
    /** Content that a click or a swipe shows. */
    PANEL("tab tabs tabbed tabpan* tabcontent* pane panel* accordion* collaps* expand* toggle* faq* answer* spoiler*"
            + " more readmore truncat* slide* carousel* swiper* slick owl transcript* step"),
    TABS("tab tabs tablist tabbed tabbar switcher"),
    /** Content that fades in when it is scrolled to. */
    ANIMATED("anim* fade* wow aos reveal* appear* lazy* cloak transition* elementor scroll* motion gsap show"),
    OVERLAY("modal* popup* dialog overlay lightbox toast cookie* consent*"),
    TOOLTIP("tooltip* popover popup* hovercard tippy"),
    TOOLTIP_BODY("tooltiptext popuptext text content body inner box bubble container"),
    FOOTNOTE("footnote* sidenote* fn note"),
    CODE("code codeblock highlight* hljs shiki syntax* terminal snippet fragment"),
    STRUCK("strike strikethrough strikeout striked struck crossed linethrough"),
    FORMER("old was compare"),
    PRICE("price"),
    PAGINATION("pagination pager paging pagenav* pagelinks"),
    AUTHOR("author* byline* writer autor* auteur username poster contributor* creator"),
    NAME("name fn"),
    DATE("date* time timestamp publish* pubdate posted created datum"),
    /** Parts of a page whose names and dates belong to something other than its main text. */
    OTHER_TEXT("comments related* recent latest popular trending sidebar nav menu testimonial* reviews");

    private static final Lexicon LEXICON = Lexicon.of(values(), cue -> cue.words);

    private final String words;

    Cue(String words) {
        this.words = words;
    }

    /** The cues in {@code names}, as bits for {@link #isIn}. */
    public static long find(String names) {
        return LEXICON.find(names);
    }

    /** The cues in an element's classes, id and test id. */
    public static long find(Element element) {
        return element.attributesSize() == 0
                ? 0
                : find(element.className()) | find(element.id()) | find(element.attr("data-testid"));
    }

    @SuppressWarnings("EnumOrdinal") // The lexicon gives each cue the bit of its ordinal.
    public boolean isIn(long cues) {
        return (cues >>> ordinal() & 1) != 0;
    }

    public boolean isOn(@Nullable Element element) {
        return element != null && isIn(find(element));
    }
}
