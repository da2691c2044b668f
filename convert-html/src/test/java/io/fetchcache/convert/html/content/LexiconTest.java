package io.fetchcache.convert.html.content;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LexiconTest {
    private enum Words {
        MENU,
        NAVY,
        MORE
    }

    private static final Lexicon LEXICON = Lexicon.of(Words.values(), words -> switch (words) {
        case MENU -> "menu nav*";
        case NAVY -> "navy navigator*";
        case MORE -> "zuruck";
    });

    @ParameterizedTest
    @CsvSource({
        "menu, 1",
        "menus, 0",
        "submenu, 0",
        "top-menu_2, 1",
        "topMenu, 1",
        "MENU, 1",
        "nav, 1",
        "navbar, 1",
        "navig, 1",
        "navy, 3",
        "navyblue, 1",
        "navigators, 3",
        "« Zurück, 4",
        "菜单menu, 1",
        "'', 0"
    })
    void findsWordsAndPrefixes(String text, long bits) {
        assertThat(LEXICON.find(text)).isEqualTo(bits);
    }
}
