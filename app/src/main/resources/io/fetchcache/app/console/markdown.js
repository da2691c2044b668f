// Renders Markdown so that nothing in it can act: no link is followed, no image is loaded and no HTML is parsed.

import {lexer} from './marked.esm.js';
import {node} from './view.js';

const PLAIN_TAGS = {paragraph: 'p', blockquote: 'blockquote', list_item: 'li', strong: 'strong', em: 'em', del: 'del'};
const ENTITIES = {'&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&nbsp;': '\u00a0'};

/** The nodes for a Markdown text. */
export function render(markdown) {
  try {
    return all(lexer(markdown));
  } catch {
    // Thousands of nested quotes overflow the stack.
    return [node('pre', {}, markdown)];
  }
}

const all = tokens => tokens.flatMap(one);

function one(token) {
  if (token.type in PLAIN_TAGS) return node(PLAIN_TAGS[token.type], {}, all(token.tokens));
  switch (token.type) {
    // The page's own headings use the first two levels.
    case 'heading': return node(`h${Math.min(6, token.depth + 2)}`, {}, all(token.tokens));
    case 'list': return node(token.ordered ? 'ol' : 'ul', token.ordered ? {start: token.start} : {}, all(token.items));
    case 'table': return node('table', {}, row('th', token.header), token.rows.map(cells => row('td', cells)));
    case 'code': return node('pre', {}, token.text);
    case 'codespan': return node('code', {}, token.text);
    case 'link': return node('span', {className: 'link', title: token.href}, all(token.tokens));
    case 'image': return node('span', {className: 'muted', title: token.href}, `[image: ${token.text}]`);
    case 'hr': case 'br': return node(token.type, {});
    case 'html': return /^<br\s*\/?>$/.test(token.raw) ? node('br', {}) : token.raw;
    case 'text': return token.tokens ? all(token.tokens) : token.text.replace(/&\w+;/g, name => ENTITIES[name] ?? name);
    case 'escape': return token.text;
    case 'space': return [];
    default: return token.raw;
  }
}

const row = (tag, cells) => node('tr', {}, cells.map(cell => node(tag, {}, all(cell.tokens))));
