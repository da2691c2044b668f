package io.fetchcache.engine.page;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;

/** Deals with 202 Accepted, by which an origin says that it is still preparing the page. The cache does not store it. */
final class UnfinishedReply {
    private static final int ACCEPTED = 202;
    private static final String STILL_WORKING = "the origin is still preparing this page (HTTP 202)";

    private UnfinishedReply() {}

    /** @throws FetchException if the reply is unfinished and has no text to pass on */
    static void requireBody(UpstreamResponse response) {
        if (response.status() == ACCEPTED && response.size() == 0) {
            throw new FetchException(
                            Reason.BAD_RESPONSE, "There is no text yet: " + STILL_WORKING + ". Ask again shortly.")
                    .withUpstreamStatus(ACCEPTED);
        }
    }

    /** {@code document}, with a notice if it was made from an unfinished reply. */
    static Document mark(Document document) {
        if (!Integer.toString(ACCEPTED).equals(document.metadata().get(Metadata.STATUS_CODE))) {
            return document;
        }
        String notice = "Note: " + STILL_WORKING + ", so this is not the finished text. Ask again shortly.";
        return document.with(
                Metadata.NOTICE,
                document.notice().map(own -> notice + " " + own).orElse(notice));
    }
}
