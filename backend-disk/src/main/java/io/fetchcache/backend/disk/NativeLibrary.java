package io.fetchcache.backend.disk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Loads SQLite's native code from a temporary copy, and deletes the copy at once. Left to itself, the driver checks its
 * copy a byte at a time, which slows every start, and a process that is killed leaves that copy behind for good.
 */
final class NativeLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.lib.path";
    private static final String NAME_PROPERTY = "org.sqlite.lib.name";

    private static boolean tried;

    private NativeLibrary() {}

    /** Never fails. If it cannot load the library, the driver tries its own ways when a file is opened. */
    static synchronized void load() {
        boolean chosenByUser = System.getProperty(FOLDER_PROPERTY) != null || System.getProperty(NAME_PROPERTY) != null;
        // Windows does not let a loaded library be deleted.
        boolean unix = FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
        if (tried || chosenByUser || !unix) {
            return;
        }
        tried = true;
        try {
            loadFromCopy();
        } catch (Exception | LinkageError e) {
            LoggerFactory.getLogger(DiskBackend.class).debug("SQLite could not be loaded from a copy.", e);
        }
    }

    private static void loadFromCopy() throws Exception {
        String name = LibraryLoaderUtil.getNativeLibName();
        Path folder = Path.of(System.getProperty("org.sqlite.tmpdir", System.getProperty("java.io.tmpdir")));
        Path copy = Files.createTempFile(folder, "fetchcache-", "-" + name);
        try {
            unpack(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name, copy);
            System.setProperty(FOLDER_PROPERTY, folder.toString());
            System.setProperty(NAME_PROPERTY, copy.getFileName().toString());
            SQLiteJDBCLoader.initialize();
        } finally {
            System.clearProperty(FOLDER_PROPERTY);
            System.clearProperty(NAME_PROPERTY);
            Files.deleteIfExists(copy);
        }
    }

    private static void unpack(String resource, Path target) throws IOException {
        try (InputStream library =
                        Objects.requireNonNull(SQLiteJDBCLoader.class.getResourceAsStream(resource), resource);
                OutputStream out = Files.newOutputStream(target)) {
            library.transferTo(out);
        }
    }
}
