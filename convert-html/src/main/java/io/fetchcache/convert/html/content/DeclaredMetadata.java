package io.fetchcache.convert.html.content;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** What a page says about itself in its title, meta tags and JSON-LD. */
final class DeclaredMetadata {
    /** Types of page, with the words that suggest them in an address or a schema.org or Open Graph type. */
    enum Type {
        ARTICLE("article* posting report blog* post"),
        NEWS("news"),
        PRODUCT("product offer"),
        DISCUSSION("discussion* qapage forum* thread* topic* question* community board* showthread viewtopic"),
        /** Says more than {@link #DISCUSSION}, and is taken at its word. */
        FORUM("qapage forum"),
        COLLECTION("collection* item categor* shop"),
        SERVICE("service* business solution*"),
        QUESTIONS("faqpage"),
        DOCUMENTATION("doc docs documentation reference manual wiki tutorial*");

        static final Type[] ALL = values();

        private final String words;

        Type(String words) {
            this.words = words;
        }

        @SuppressWarnings("EnumOrdinal") // The lexicon gives each type the bit of its ordinal.
        long bit() {
            return 1L << ordinal();
        }
    }

    private static final Lexicon TYPE_WORDS = Lexicon.of(Type.ALL, type -> type.words);
    private static final Pattern TITLE_SEPARATOR = Pattern.compile(" [-–—·•»/|] |: ");
    private static final Pattern FORUM_ADDRESS =
            Pattern.compile("/(forums?[/.]|showthread|viewtopic|(threads|boards)/[^/]{0,200}\\d{4})");
    private static final int MAX_TITLE_PARTS = 5;
    private static final int MAX_OPENINGS = 10_000;

    /** One bit for each {@link Type}. */
    private long types;

    /** Whether the page links to a parent chapter, an index or a table of contents. */
    boolean partOfManual;

    int scripts;

    /** Hashes of how the sentences of each source begin, to compare with {@link TextBlock#openingHash}. */
    final Set<Long> title = new HashSet<>();

    /** The longest part of the title, which is seldom the site's name. */
    final Set<Long> headline = new HashSet<>();

    final Set<Long> description = new HashSet<>();
    /** What the JSON-LD gives as the text itself, and what it gives as names and descriptions. */
    final Set<Long> body = new HashSet<>();

    final Set<Long> structured = new HashSet<>();

    DeclaredMetadata(Document page) {
        readAddress(page.location());
        for (Element child = page.head().firstElementChild(); child != null; child = child.nextElementSibling()) {
            read(child);
        }
    }

    /** Forums call their threads articles too. */
    boolean isArticle() {
        return (is(Type.ARTICLE) || is(Type.NEWS)) && !is(Type.DISCUSSION);
    }

    boolean isProduct() {
        return is(Type.PRODUCT) && !is(Type.COLLECTION) && !isArticle();
    }

    boolean is(Type type) {
        return (types & type.bit()) != 0;
    }

    void read(Element element) {
        switch (element.normalName()) {
            case "title" -> readTitle(element.text());
            case "meta" -> {
                switch (element.attr(element.hasAttr("property") ? "property" : "name")) {
                    case "og:type" -> types |= TYPE_WORDS.find(element.attr("content"));
                    case "og:url" -> readAddress(element.attr("content"));
                    case "og:title" -> readTitle(element.attr("content"));
                    case "description", "og:description" -> addOpenings(element.attr("content"), description);
                    default -> {}
                }
            }
            case "link" -> {
                switch (element.attr("rel")) {
                    case "canonical" -> readAddress(element.attr("href"));
                    case "up", "index", "contents" -> partOfManual = true;
                    default -> {}
                }
            }
            case "script" -> {
                scripts++;
                if (element.attr("type").equals("application/ld+json")) {
                    readJsonLd(element.data());
                }
            }
            default -> {}
        }
    }

    /** A story about an economic forum has the word in its address too, but not as a whole part of it. */
    private void readAddress(String url) {
        types |= TYPE_WORDS.find(url) & ~Type.FORUM.bit();
        types |= FORUM_ADDRESS.matcher(url).find() ? Type.FORUM.bit() : 0;
    }

    /** The site's name may stand before or after the headline. */
    private void readTitle(String text) {
        addOpenings(text, title);
        String longest = "";
        for (String part : TITLE_SEPARATOR.split(text, MAX_TITLE_PARTS)) {
            addOpenings(part, title);
            longest = part.length() > longest.length() ? part : longest;
        }
        addOpenings(longest, headline);
    }

    /** Only looks at the strings, which is all that is needed and works on the malformed JSON that is common. */
    private void readJsonLd(String json) {
        String key = "";
        for (int start = json.indexOf('"'); start >= 0; ) {
            int end = json.indexOf('"', start + 1);
            while (end > 0 && json.charAt(end - 1) == '\\') {
                end = json.indexOf('"', end + 1);
            }
            if (end < 0) {
                return;
            }
            String string = json.substring(start + 1, end);
            boolean isKey = isKey(json, end + 1);
            switch (isKey ? "" : key) {
                case "@type" -> types |= string.equals("ListItem") ? 0 : TYPE_WORDS.find(string);
                case "articleBody", "text", "recipeIngredient" -> addOpenings(string, body);
                case "description", "name" -> addOpenings(string, structured);
                default -> {}
            }
            key = isKey ? string : key;
            start = json.indexOf('"', end + 1);
        }
    }

    private static boolean isKey(String json, int after) {
        int next = after;
        while (next < json.length() && json.charAt(next) <= ' ') {
            next++;
        }
        return json.startsWith(":", next);
    }

    private static void addOpenings(String text, Set<Long> openings) {
        long hash = 0;
        int letters = 0;
        for (int i = 0; i <= text.length() && openings.size() < MAX_OPENINGS; i++) {
            char c = i < text.length() ? text.charAt(i) : '\\';
            boolean ends = c == '\\' || c == '|' || c == '>';
            if (ends || (letters >= TextBlock.OPENING_LETTERS && TextBlock.isStop(c))) {
                if (letters > 0) {
                    openings.add(hash);
                }
                hash = 0;
                letters = 0;
                i += c == '\\' ? 1 : 0;
            } else if (letters < TextBlock.OPENING_LETTERS && TextBlock.isLetter(c)) {
                hash = TextBlock.extend(hash, c);
                letters++;
            }
        }
    }
}
