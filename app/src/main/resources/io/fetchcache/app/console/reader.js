// The form that fetches, refreshes and purges one URL.

import {call} from './api.js';
import {count, duration, element, showPairs, showText} from './view.js';

// A browser stalls on megabytes of wrapped text, so a long document is shown a window at a time.
const WINDOW_CHARS = 100_000;
const WINDOW_FIELDS = ['truncated', 'total_chars', 'next_start_char'];

let latestAction = 0;
let nextWindow = null;

export function startReader() {
  element('fetch-form').addEventListener('submit', event => {
    event.preventDefault();
    const target = {url: element('url').value, raw: element('raw').checked};
    const action = event.submitter?.value;
    element('result').hidden = true;
    if (action === 'purge') {
      act('Purging…', () => call('DELETE', 'v1/cache', {url: target.url}), () => say('Purged. The next fetch goes to the origin.'));
    } else {
      act('Fetching…', () => fetchWindow({...target, no_cache: action === 'refresh'}), (reply, took) => showDocument(target, reply, took));
    }
  });
  element('more').addEventListener('click', () => {
    const target = nextWindow;
    act('Fetching…', () => fetchWindow(target), reply => {
      appendWindow(target, reply);
      say(`Showing ${count(Number(reply.metadata.next_start_char ?? reply.metadata.total_chars))} characters.`);
    });
  });
}

const fetchWindow = parameters => call('GET', 'v1/fetch', {...parameters, max_chars: WINDOW_CHARS});

/** Runs a call, and shows its outcome unless the reader has since asked for something else. */
async function act(waiting, request, show) {
  const action = ++latestAction;
  const started = performance.now();
  say(waiting);
  try {
    const reply = await request();
    if (action === latestAction) show(reply, performance.now() - started);
  } catch (error) {
    if (action === latestAction) say(error.code ? `${error.code}: ${error.message}` : error.message, 'failed');
  }
}

function showDocument(target, reply, took) {
  const {metadata} = reply;
  const characters = Number(metadata.total_chars ?? [...reply.page_content].length);
  say(`${metadata.cache ?? 'fetched'} in ${duration(took)}, ${count(characters)} characters`);
  showText('notice', metadata.notice ?? '');
  element('notice').hidden = !metadata.notice;
  showPairs('metadata', Object.entries(metadata).filter(([name]) => !WINDOW_FIELDS.includes(name)));
  element('text').replaceChildren();
  appendWindow(target, reply);
  element('result').hidden = false;
}

function appendWindow(target, {page_content: text, metadata}) {
  element('text').append(text);
  nextWindow = {...target, start_char: metadata.next_start_char, version: metadata.version};
  element('more').hidden = !metadata.next_start_char;
}

function say(message, style = '') {
  showText('outcome', message);
  element('outcome').className = style;
}
