// Writes the page as HTML, and leaves that in the page to be read in parts. Unlike outerHTML, it includes shadow trees,
// and it notes what the style sheets hide or strike out, since the converter does not see them.
(() => {
  const VOID = new Set(['area', 'base', 'br', 'col', 'embed', 'hr', 'img', 'input', 'link', 'meta', 'source', 'track', 'wbr']);
  const DROPPED = new Set(['noscript', 'style', 'template']);
  const parts = [];
  const escape = text => text.replace(/[&<"]/g, character => `&#${character.charCodeAt(0)};`);

  const isInvisible = element => getComputedStyle(element).visibility === 'hidden';

  function look(element) {
    const style = getComputedStyle(element);
    // Unlike display, visibility can be turned on again further in.
    return (style.display === 'none' ? 'display:none;' : '')
      + (isInvisible(element) && [...element.querySelectorAll('*')].every(isInvisible) ? 'visibility:hidden;' : '')
      + (style.textDecorationLine.includes('line-through') ? 'text-decoration:line-through;' : '');
  }

  function children(element) {
    const slotted = element.localName === 'slot' ? element.assignedNodes() : [];
    return slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes;
  }

  function write(node, inBody) {
    if (node.nodeType === Node.TEXT_NODE) parts.push(escape(node.data));
    if (node.nodeType !== Node.ELEMENT_NODE || DROPPED.has(node.localName)) return;
    const name = node.localName;
    if (name === 'script') {
      // Linked data and formulas are content. Other scripts have done their work.
      if (/ld\+json|math\//.test(node.type)) parts.push(node.outerHTML);
      return;
    }
    const added = inBody ? look(node) : '';
    parts.push(`<${name}`);
    if (added) parts.push(` style="${escape(node.getAttribute('style') ?? '')};${added}"`);
    for (const attribute of node.attributes) {
      const isOverruled = attribute.name === 'hidden' ? !added.includes('display:none') : added && attribute.name === 'style';
      if (!isOverruled) parts.push(` ${attribute.name}="${escape(attribute.value)}"`);
    }
    parts.push('>');
    if (VOID.has(name)) return;
    for (const child of children(node)) write(child, inBody || name === 'body');
    parts.push(`</${name}>`);
  }

  write(document.documentElement, false);
  const html = window[Symbol.for('fetchcache.html')] = '<!doctype html>' + parts.join('');
  return {url: location.href, length: html.length};
})()
