// Everything from the server reaches the page through textContent, so fetched text is never markup.

export const element = id => document.getElementById(id);

export function showText(id, text) {
  // Rewriting a live region with the same words would make a screen reader say them again.
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Fills a description list from [name, value] pairs. */
export function showPairs(id, pairs) {
  const node = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});
  const nodes = pairs.flatMap(([name, value]) => [node('dt', name), node('dd', value)]);
  // Left alone when nothing has changed, so that a reader can select and copy from it.
  if (element(id).textContent !== nodes.map(each => each.textContent).join('')) element(id).replaceChildren(...nodes);
}

export const count = number => number.toLocaleString('en');

export function duration(milliseconds) {
  if (milliseconds == null) return '–';
  const [value, unit] = milliseconds >= 1000 ? [milliseconds / 1000, 's'] : [milliseconds, 'ms'];
  return `${value.toLocaleString('en', {maximumSignificantDigits: value < 100 ? 2 : 3})} ${unit}`;
}
