// Calls to the server, with the API key that this tab was given.

const KEY = 'fetchcache-key';

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const useKey = key => sessionStorage.setItem(KEY, key.trim());

/**
 * Resolves to the reply's JSON. If the server refuses, the error has the members of its problem reply, such as `status`
 * and `code`. If no such reply arrives, the error's `advice` says what to do.
 */
export async function call(method, path, parameters = {}, timeoutSeconds = 0) {
  // A balancer uses this header to send all of the console's calls to one replica.
  const headers = {'X-Fetchcache-Console': '1'};
  if (hasKey()) headers.Authorization = `Bearer ${headerSafe(sessionStorage.getItem(KEY))}`;
  const signal = timeoutSeconds ? AbortSignal.timeout(timeoutSeconds * 1000) : null;
  let reply, body;
  try {
    reply = await fetch(`${path}?${new URLSearchParams(parameters)}`, {method, headers, signal, cache: 'no-store'});
    body = reply.headers.get('Content-Type')?.includes('json') ? await reply.json() : null;
  } catch {
    throw signal?.aborted
      ? failure(`The server has not answered for ${timeoutSeconds} seconds.`,
        'It may be frozen or overloaded. Look at its log, and restart it if this lasts.')
      : failure('The server cannot be reached.', 'Check that "fetchcache serve" is running.');
  }
  if (body?.detail && !reply.ok) throw Object.assign(new Error(body.detail), body);
  if (!body && reply.status !== 204 || !reply.ok) {
    throw failure(`A proxy answered ${reply.status} in place of the server.`,
      'Check that "fetchcache serve" is running behind it.');
  }
  return body;
}

const failure = (message, advice) => Object.assign(new Error(message), {advice});

// A header carries bytes. Without this, a mistyped key with a character outside Latin-1 would throw on every call.
const headerSafe = text => String.fromCharCode(...new TextEncoder().encode(text));
