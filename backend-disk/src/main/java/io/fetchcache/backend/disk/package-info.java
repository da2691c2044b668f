/**
 * A cache backend in a SQLite file, shared by the processes of one machine. {@code DatabaseFile} opens the file,
 * {@code Database} runs statements on it and deals with their failures, and {@code SqliteStore} has the SQL.
 */
@NullMarked
package io.fetchcache.backend.disk;

import org.jspecify.annotations.NullMarked;
