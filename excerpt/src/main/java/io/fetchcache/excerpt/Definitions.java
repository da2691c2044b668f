package io.fetchcache.excerpt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds where a name is defined, as opposed to mentioned. For one request. */
final class Definitions {
    private static final int MAX_DEFINITIONS = 3;
    private static final int MAX_CANDIDATES = 300;
    private static final int MIN_DEFINING_CHARS = 8;
    private static final int CODE_CHARS = 600;
    private static final String KEYWORDS =
            "def|function|fn|func|class|struct|interface|enum|record|trait|type|const|let|var|define|macro|sub";

    private final DocumentView view;
    private final Sentences sentences;
    private final Range scope;
    private final SectionFinder finder;

    Definitions(DocumentView view, Sentences sentences, Range scope) {
        this.view = view;
        this.sentences = sentences;
        this.scope = scope;
        this.finder = new SectionFinder(view);
    }

    /** The sections whose heading, term or anchor is {@code name}. */
    List<Range> sections(String name) {
        return finder.meant(name).stream()
                .filter(section -> scope.contains(section.start()))
                .limit(MAX_DEFINITIONS)
                .toList();
    }

    /** Of the sentences in {@code candidates}, the rows and list items that open with {@code name}, and code that declares it. */
    List<Range> entries(String name, int[] candidates) {
        String bare = name.replace("`", "").replace("()", "");
        String word = Pattern.quote(bare) + "(?![\\w-])";
        Pattern opensRow = Pattern.compile("[\\s|*`+-]{0,40}?" + word);
        Pattern opensWithCode = Pattern.compile("\\**`" + word + "`?\\**\\s*[(:=—–-]");
        Pattern declaration = Pattern.compile("\\b(?:" + KEYWORDS + ") +" + word + " *[(<:={]|(?m:^)" + word + " *:?= "
                + "|[\\w>*&\\]] +\\*?" + word + "\\([^;{}()]{0,300}\\)[\\w\\s,.]{0,80}\\{");
        List<Range> found = new ArrayList<>();
        for (int i = 0; i < Math.min(candidates.length, MAX_CANDIDATES) && found.size() < MAX_DEFINITIONS; i++) {
            Range sentence = sentences.range(candidates[i]);
            Block block = view.layout().blocks().get(sentences.blockIndex(candidates[i]));
            String text = view.withoutLinks(sentence);
            // An entry that is little more than the name belongs to an index.
            if (!text.contains(bare) || text.strip().length() < bare.length() + MIN_DEFINING_CHARS) {
                continue;
            }
            boolean entry = block.type() == Block.Type.TABLE_ROW || block.type() == Block.Type.LIST_ITEM;
            if (entry
                    && sentence.start() == block.start()
                    && opensRow.matcher(text).lookingAt()) {
                found.add(block.range());
            } else if (opensWithCode.matcher(text).lookingAt()
                    || declaration.matcher(text).find()) {
                found.add(new Range(sentence.start(), Math.min(scope.end(), sentence.start() + CODE_CHARS)));
            }
        }
        return found;
    }
}
