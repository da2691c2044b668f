// Calls to the server, with the API key that this tab was given.

const KEY = 'fetchcache-key';

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const useKey = key => sessionStorage.setItem(KEY, key.trim());

/** Resolves to the reply's JSON, or rejects with an error that has the problem's `status` and `code`. */
export async function call(method, path, parameters = {}) {
  const headers = hasKey() ? {Authorization: `Bearer ${headerSafe(sessionStorage.getItem(KEY))}`} : {};
  const reply = await fetch(`${path}?${new URLSearchParams(parameters)}`, {method, headers, cache: 'no-store'});
  const body = reply.headers.get('Content-Type')?.includes('json') ? await reply.json() : {};
  if (!reply.ok) {
    const message = body.detail ?? `The server answered ${reply.status}.`;
    throw Object.assign(new Error(message), {status: reply.status, code: body.code});
  }
  return body;
}

// A header carries bytes. Without this, a mistyped key with a character outside Latin-1 would throw on every call.
const headerSafe = text => String.fromCharCode(...new TextEncoder().encode(text));
