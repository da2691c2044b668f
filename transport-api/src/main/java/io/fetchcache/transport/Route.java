package io.fetchcache.transport;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * One method and path that a transport answers.
 *
 * @param path such as {@code /v1/jobs/{id}}, where braces name one segment
 * @param endpoint answers without blocking. If it fails with a {@code FetchException}, the server sends that as one of
 *     the {@link Problems}. The server cancels its future if it learns that the caller has gone.
 */
public record Route(String method, String path, Function<Call, CompletableFuture<Reply>> endpoint) {}
