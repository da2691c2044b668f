package io.fetchcache.engine.page;

import java.util.Locale;
import java.util.regex.Pattern;

/** Recognises a script shell: a page that has no content until its scripts run, unlike one that is merely short. */
final class ScriptShellDetector {
    private static final int MAX_MARKDOWN = 1000;
    private static final int MIN_TEXT_BESIDE_NOTICE = 60;
    private static final Pattern LINK_TARGET = Pattern.compile("]\\([^)\\s]*\\)");
    private static final Pattern SENTENCE_END = Pattern.compile("\\n|(?<=[.!…])\\s");
    private static final Pattern SENTENCE = Pattern.compile("\\p{L}(?:[.!?](?:\\s|$)|。)");
    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern WAITING = Pattern.compile(
            "((page |content |app )?(is )?loading( \\w+){0,2}|redirecting|one moment|chargement( en cours)?"
                    + "|cargando|carregando|caricamento|wird geladen|laden|ładowanie|yükleniyor|загрузка"
                    + "|読み込み中|加载中|載入中|로딩 ?중)?( ?please wait)?");
    private static final Pattern NEEDS_SCRIPTS = Pattern.compile(
            "\\b(enable|turn on|activate|requires?|needs?|without|support) javascript|^please enable it"
                    + "|javascript (is |must be |seems to be )?(required|disabled|enabled|not (available|enabled|supported))");

    private ScriptShellDetector() {}

    /** Whether {@code markdown} is empty, or is little more than a request to wait or to turn scripts on. */
    static boolean isShell(PageSummary page, String markdown) {
        if (markdown.isBlank() || markdown.length() > MAX_MARKDOWN) {
            return markdown.isBlank();
        }
        String title = words(page.title());
        boolean notice = false;
        int substance = 0;
        for (String sentence : SENTENCE_END.split(LINK_TARGET.matcher(markdown).replaceAll("]"), -1)) {
            String words = words(sentence);
            if (!words.isEmpty()
                    && (WAITING.matcher(words).matches()
                            || NEEDS_SCRIPTS.matcher(words).find())) {
                notice = true;
            } else if (!words.equals(title)) {
                substance += words.length();
            }
        }
        if (!page.isScripted()) {
            return notice && substance == 0 && markdown.length() < MIN_TEXT_BESIDE_NOTICE;
        }
        // A chat widget also leaves an empty mount, so one real sentence is enough to make this a page.
        return notice
                ? substance < MIN_TEXT_BESIDE_NOTICE
                : page.hasEmptyMount() && !hasSentence(markdown) && substance < MIN_TEXT_BESIDE_NOTICE;
    }

    private static boolean hasSentence(String markdown) {
        return SENTENCE.matcher(markdown).find();
    }

    private static String words(String text) {
        return NOT_A_WORD.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ").strip();
    }
}
