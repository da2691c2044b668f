package io.fetchcache.engine.browser;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for an installed Chrome, Chromium or Edge. */
public final class BrowserFinder {
    private static final List<String> COMMANDS = List.of(
            "google-chrome",
            "google-chrome-stable",
            "chromium",
            "chromium-browser",
            "microsoft-edge",
            "microsoft-edge-stable");
    private static final List<String> MAC_APPLICATIONS = List.of("Google Chrome", "Chromium", "Microsoft Edge");

    private BrowserFinder() {}

    /** The first browser on {@code searchPath}, which is the value of {@code PATH}, or among macOS applications. */
    public static Optional<Path> find(String searchPath) {
        Stream<Path> onPath = COMMANDS.stream().flatMap(command -> candidates(command, searchPath));
        Stream<Path> applications =
                MAC_APPLICATIONS.stream().map(name -> Path.of("/Applications", name + ".app", "Contents/MacOS", name));
        return Stream.concat(onPath, applications)
                .filter(BrowserFinder::isProgram)
                .findFirst();
    }

    /** The program that {@code name} means: a path, a command on {@code searchPath}, or a macOS application. */
    public static Optional<Path> named(String name, String searchPath) {
        Path path = Path.of(name).toAbsolutePath();
        Path insideApplication = path.resolve(
                "Contents/MacOS/" + String.valueOf(path.getFileName()).replace(".app", ""));
        return Stream.concat(candidates(name, searchPath), Stream.of(path, insideApplication))
                .filter(BrowserFinder::isProgram)
                .findFirst();
    }

    private static Stream<Path> candidates(String command, String searchPath) {
        return Stream.of(searchPath.split(File.pathSeparator))
                .map(folder -> new File(folder, command))
                .filter(file -> file.isAbsolute() && file.exists())
                .map(File::toPath);
    }

    private static boolean isProgram(Path path) {
        return Files.isRegularFile(path) && Files.isExecutable(path);
    }
}
