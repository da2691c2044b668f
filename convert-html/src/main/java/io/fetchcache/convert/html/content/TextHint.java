package io.fetchcache.convert.html.content;

/**
 * What the words of a short block or a heading say about it. The words are English, German, French, Spanish,
 * Portuguese, Italian, Dutch and Polish, without their accents. Other languages are judged without these hints.
 */
enum TextHint {
    LEGAL("copyright reserved privacy cookie* terms policy trademark* disclaimer affiliate commission impressum"
            + " datenschutz* agb vorbehalten nutzungsbed* urheber* legales confidentialite reserves privacidad"
            + " reservados privacidade riservati voorbehouden prywatnosci zastrzezone powered"),
    SOCIAL("share facebook twitter linkedin pinterest whatsapp instagram tweet follow print teilen drucken folge"
            + " folgen gefallt xing rss partage* suivez imprimer compart* imprimir condividi delen udostepnij"),
    ACCOUNT("subscri* newsletter* inbox sign login log register email mail password account abonn* abo anmeld*"
            + " registr* passwort einloggen spende* connexion connecter inscri* suscri* assine iscriviti zaloguj"),
    ONWARD("related also recommended popular trending recent recently latest similar more next previous prev viewed"
            + " mehr weitere* weiter interessant* thema gelesen ahnliche* verwandte* interessieren neueste* beliebte* meistgelesen* nachste*"
            + " vorherige* zuruck empfehlung* aussi suivant precedent similaires recents relacionad* tambien"
            + " siguiente anterior tambem correlati gerelateerd* wiecej takze"),
    DISCUSSION("comment* reply replies review reviews responses kommentar* kommentier* antwort* pingback* trackback*"
            + " repondre comentari* responder reactie* komentarz*"),
    CREDIT("by posted published updated author written photo image getty credit source min ago tags tagged foto*"
            + " bild quelle* autor* veroffentlicht aktualisiert schlagw* kategorie* uhr dpa publie auteur"
            + " publicado fuente etiquetas fonte zrodlo fot"),
    SHOP("cart checkout shipping stock wishlist sale price buy shop delivery returns warenkorb versand* preis kaufen"
            + " bestellen mwst panier livraison prix acheter carrito envio precio comprar"),
    INVITATION("click contact call today free demo started learn read view download join book klick* kontakt* jetzt"
            + " hier lesen weiterlesen kostenlos* unterstutz* gefallen erfahren tel telefon fax cliquez lire decouvrez leer contacto"
            + " leia leggi lees czytaj zobacz"),
    INTERFACE("advertisement loading javascript browser error skip menu close toggle filter* sort search please"
            + " anzeige werbung suche suchen bitte startseite home publicite recherche* accueil fermer publicidad"
            + " buscar publicidade pubblicita cerca zoeken reklama szukaj"),
    SECTION("faq* frequently description specifications features overview conclusion details introduction fazit"
            + " beschreibung zutaten zubereitung"),
    OUTLINE("contents references sources resources about inhalt* literatur sommaire indice"),
    API("parameters returns arguments example examples syntax synopsis methods functions deprecated throws module"),
    READER("you your du dein* dich dir ihnen vous votre vos tu tus usted voce"),
    PUBLISHER("we our us wir unser* uns nous notre nuestr* noss* nostr* onze nasz*"),
    WRITER("i my me ich mein* mich mir je mon moi yo");

    static final TextHint[] ALL = values();
    /** The hints of text that sends a reader elsewhere. */
    static final long PROMOTION = SOCIAL.bit() | ACCOUNT.bit() | ONWARD.bit() | DISCUSSION.bit() | INVITATION.bit();

    static final Lexicon LEXICON = Lexicon.of(ALL, hint -> hint.words);

    private final String words;

    TextHint(String words) {
        this.words = words;
    }

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    long bit() {
        return 1L << ordinal();
    }
}
