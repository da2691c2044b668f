// Helpers that fill the page. Everything from the server becomes a text node, so fetched text is never markup.

export const element = id => document.getElementById(id);

/** Makes an element. A string among its children becomes text. */
export function node(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  children.flat().forEach(child => made.append(child));
  return made;
}

export function showText(id, text) {
  // Rewriting a live region with the same words would make a screen reader say them again.
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Replaces an element's children. It leaves them alone if their text is the same, so that a selection survives. */
export function showNodes(id, nodes) {
  if (element(id).textContent !== nodes.map(each => each.textContent).join('')) element(id).replaceChildren(...nodes);
}

/** Fills a description list from [name, value] pairs. */
export const showPairs = (id, pairs) =>
  showNodes(id, pairs.flatMap(([name, value]) => [node('dt', {}, name), node('dd', {}, value)]));

export const count = number => number.toLocaleString('en');
export const percent = ratio => ratio == null ? '–' : `${Math.round(ratio * 100)}%`;
export const timeOfDay = milliseconds => new Date(milliseconds).toLocaleTimeString('en-GB');

export function duration(milliseconds) {
  if (milliseconds == null) return '–';
  const [value, unit] = milliseconds >= 120_000 ? [Math.ceil(milliseconds / 60_000), 'min']
    : milliseconds >= 1000 ? [milliseconds / 1000, 's'] : [milliseconds, 'ms'];
  return `${value.toLocaleString('en', {maximumSignificantDigits: value < 100 ? 2 : 3})} ${unit}`;
}
