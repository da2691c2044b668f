package io.fetchcache.app;

import io.fetchcache.app.cli.Commands;
import io.fetchcache.app.cli.Shell;

/** The entry point of the runnable jar. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Shell shell = Shell.ofThisProcess();
        // Commands write through the shell. Whatever a library prints must not end up in a protocol or a document.
        System.setOut(System.err);
        System.exit(Commands.run(shell, arguments));
    }
}
