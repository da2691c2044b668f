package io.fetchcache.engine.threads.internal;

/** Evens out the line breaks of other people's text, so that the renderers know where each of its lines starts. */
public final class Lines {
    private Lines() {}

    /**
     * {@code text} with {@code \n} for every kind of line break, no other control character than the tab, and no
     * blank lines around it. The first line keeps its indent, which may mark code.
     */
    public static String clean(String text) {
        StringBuilder clean = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isLineBreak(c)) {
                if (!text.startsWith("\r\n", i)) {
                    clean.append('\n');
                }
            } else if (c == '\t' || !Character.isISOControl(c)) {
                clean.append(c);
            }
        }
        String trimmed = clean.toString().stripTrailing();
        int firstVisible = trimmed.length() - trimmed.stripLeading().length();
        return trimmed.substring(trimmed.lastIndexOf('\n', firstVisible) + 1);
    }

    /** {@code text} as a single line. */
    public static String joined(String text) {
        return clean(text).replace('\n', ' ').strip();
    }

    private static boolean isLineBreak(char c) {
        return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
    }
}
