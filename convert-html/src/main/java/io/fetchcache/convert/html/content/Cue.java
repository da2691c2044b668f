package io.fetchcache.convert.html.content;

/** What the words of a short block or a heading say about it. Pages in other languages are judged without cues. */
enum Cue {
    LEGAL("copyright reserved privacy cookie* terms policy trademark* disclaimer affiliate commission"),
    SOCIAL("share facebook twitter linkedin pinterest whatsapp instagram tweet follow print"),
    ACCOUNT("subscri* newsletter* inbox sign login log register email password account"),
    ONWARD("related also recommended popular trending recent recently latest similar more next previous viewed"),
    DISCUSSION("comment* reply replies review reviews responses"),
    CREDIT("by posted published updated author written photo image getty credit source min ago tags tagged"),
    SHOP("cart checkout shipping stock wishlist sale price buy shop delivery returns"),
    INVITATION("click contact call today free demo started learn read view download join book"),
    INTERFACE("advertisement loading javascript browser error skip menu close toggle filter* sort search please"),
    SECTION("faq* frequently description specifications features overview conclusion details introduction"),
    OUTLINE("contents references sources resources about"),
    READER("you your"),
    PUBLISHER("we our us"),
    WRITER("i my me");

    static final Cue[] ALL = values();
    static final Lexicon LEXICON = Lexicon.of(ALL, cue -> cue.words);

    private final String words;

    Cue(String words) {
        this.words = words;
    }
}
