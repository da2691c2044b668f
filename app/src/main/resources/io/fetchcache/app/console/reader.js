// The form that reads one URL: whole, by section or by question. It also refreshes and purges it.

import {call} from './api.js';
import {render} from './markdown.js';
import {count, duration, element, node, showPairs, showText} from './view.js';

// A browser stalls on megabytes of wrapped text, so a long document is shown a window at a time.
const WINDOW_CHARS = 50_000;
const WINDOW_FIELDS = ['truncated', 'total_chars', 'next_start_char'];
const OUTLINE_LINE = /^( *)- (.*) \(start_char=(\d+), (\d+) chars\)$/;
const EXCERPTS = {section: 'one section', passages: 'the passages that best answer the question'};

let latestAction = 0;
let showMore;

export function startReader() {
  element('fetch-form').addEventListener('submit', event => {
    event.preventDefault();
    const action = event.submitter?.value;
    element('result').hidden = true;
    element('outline-pane').hidden = true;
    if (action === 'purge') {
      act('Purging…', () => call('DELETE', 'v1/cache', {url: target().url}), () => say('Purged. The next fetch goes to the origin.'));
    } else {
      read(target(), {no_cache: action === 'refresh'});
    }
  });
  element('ask-form').addEventListener('submit', event => {
    event.preventDefault();
    if (element('url').reportValidity()) read(target(), {query: element('question').value, max_chars: ''});
  });
  // The outline is fetched only on request, since each request counts in the figures below.
  element('show-outline').addEventListener('click', () => element('url').reportValidity() && readOutline(target()));
  element('url').addEventListener('input', () => element('outline-pane').hidden = true);
  element('more').addEventListener('click', () => showMore());
}

const target = () => ({url: element('url').value, raw: element('raw').checked});
const fetchPart = (page, part) => call('GET', 'v1/fetch', {...page, max_chars: WINDOW_CHARS, ...part});

/** Runs a call, and shows its outcome unless the user has since asked for something else. */
async function act(waiting, request, show) {
  const action = ++latestAction;
  const started = performance.now();
  say(waiting);
  try {
    const reply = await request();
    if (action === latestAction) show(reply, performance.now() - started);
  } catch (error) {
    if (action === latestAction) say(explain(error), 'failed');
  }
}

function explain({code, message, advice, retry_after_s: wait}) {
  const next = wait == null ? advice : `You can try again in ${duration(wait * 1000)}.`;
  return [code && `${code}:`, message, next].filter(Boolean).join(' ');
}

function read(page, part) {
  act('Fetching…', () => fetchPart(page, part), (reply, took) => {
    const {metadata} = reply;
    element('result').hidden = false;
    showText('notice', metadata.notice ?? '');
    element('notice').hidden = !metadata.notice;
    showPairs('metadata', Object.entries(metadata).filter(([name]) => !WINDOW_FIELDS.includes(name)));
    element('text').replaceChildren();
    append(page, part, reply, took);
    for (const pane of ['text', 'rendered']) element(pane).scrollTo(0, 0);
  });
}

/** Adds a window to the text that is shown. `part` is what the first window asked for. */
function append(page, part, {page_content: text, metadata}, took) {
  element('text').append(text);
  const whole = element('text').textContent;
  // All of it again, because a window can end inside a table or a block of code.
  const isMarkdown = (metadata.content_type ?? 'markdown') === 'markdown';
  element('rendered').replaceChildren(node('div', {}, isMarkdown ? render(whole) : node('pre', {}, whole)));
  say(cacheOutcome(metadata, took));
  showText('amount', amountShown([...whole].length, metadata));

  const next = {section: part.section ?? '', start_char: metadata.next_start_char, version: metadata.version};
  element('more').hidden = !next.start_char || Boolean(part.query);
  showMore = () => act('Fetching…', () => fetchPart(page, next), (reply, time) => append(page, part, reply, time));
}

const cacheOutcome = (metadata, took) => `${metadata.shared ? 'shared fetch' : metadata.cache ?? 'fetched'} in ${duration(took)}.`;

function amountShown(shown, {excerpt, total_chars: totalText}) {
  const total = Number(totalText ?? shown);
  if (excerpt === 'no_match') return 'Nothing matches, so this is the outline.';
  if (excerpt) return `Showing ${EXCERPTS[excerpt]}. The whole text has ${count(total)} characters.`;
  return shown < total ? `Showing ${count(shown)} of ${count(total)} characters.` : `Showing all ${count(total)} characters.`;
}

function readOutline(page) {
  act('Fetching…', () => fetchPart(page, {outline: true}), ({page_content: text, metadata}, took) => {
    const headings = text.split('\n').map(line => OUTLINE_LINE.exec(line)).filter(Boolean);
    element('outline').replaceChildren(...headings.map(([, indent, title, start, size]) => {
      // A title that occurs twice would not name one section.
      const isUnique = headings.filter(heading => heading[2] === title).length === 1;
      const part = isUnique ? {section: title} : {start_char: start, max_chars: Math.min(size, WINDOW_CHARS)};
      const item = node('li', {}, node('button', {onclick: () => read(page, part), title: `${count(Number(size))} characters`}, title));
      item.style.paddingLeft = `${indent.length * 0.4}rem`;
      return item;
    }));
    element('outline-pane').hidden = headings.length === 0;
    say(`${cacheOutcome(metadata, took)} ${headings.length ? 'Choose a heading to read its section.' : 'This document has no headings.'}`);
  });
}

function say(message, style = '') {
  showText('outcome', message);
  element('outcome').className = style;
}
